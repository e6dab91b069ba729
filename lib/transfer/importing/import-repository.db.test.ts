import { afterEach, expect, test, vi } from 'vitest'
import { db } from '@/lib/db/client'
import { gitCheckout } from '@/lib/testing/files'
import { newProject, reopen } from '@/lib/testing/projects'
import { caseFiles } from '@/lib/testing/read-formats'
import { entriesOf } from '@/lib/testing/transfer'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { getRepositoryStatus } from '@/lib/workflows/repository/get-repository-status'
import { importRepository, importRepositoryHere } from './import-repository'
import * as workers from './start-worker'

const { startWorker } = workers

afterEach(() => void vi.restoreAllMocks())

async function connectedProject() {
  const access = await newProject()
  await connectRepository(access, gitCheckout({ 'knowledge/a.md': '---\ntitle: Alpha\n---\nText' }))
  return reopen(access.project.key)
}

test('a worker imports the repository once one is free, and none starts while it is unchanged', async () => {
  const access = await connectedProject()
  const start = vi.spyOn(workers, 'startWorker').mockReturnValueOnce(null)
  await importRepository(access)
  expect(await entriesOf(access)).toMatchObject([{ title: 'Alpha' }])
  await importRepository(access)
  expect(start).toHaveBeenCalledTimes(2)
})

test('a worker that dies or fails gives an error, and the next check imports', async () => {
  const access = await connectedProject()
  vi.spyOn(workers, 'startWorker')
    .mockImplementationOnce((order) => {
      const worker = startWorker(order)
      worker!.kill('SIGKILL')
      return worker
    })
    .mockImplementationOnce((order) => startWorker({ ...order, projectKey: 'GONE' }))
  await expect(importRepository(access)).rejects.toThrow(/stopped before it had finished/)
  await expect(importRepository(access)).rejects.toMatchObject({ code: 'not-found' })
  await importRepositoryHere(access.project.key)
  expect(await entriesOf(access)).toHaveLength(1)
})

test('an import that was cancelled does not pass for done', async () => {
  const access = await connectedProject()
  await importRepositoryHere(access.project.key, { signal: AbortSignal.abort() })
  expect(await entriesOf(access)).toEqual([])
  await importRepositoryHere(access.project.key)
  expect(await entriesOf(access)).toHaveLength(1)
})

test('a check finds records and postmortems anywhere, and keeps the likely files that it did not read', async () => {
  const access = await newProject()
  const cases = ['adr-skipped-beside-notes', 'loose-files-misread', 'postmortems-folder']
  const files = cases.flatMap((name) => Object.entries(caseFiles(`real/${name}`)))
  await connectRepository(access, gitCheckout(Object.fromEntries(files)))
  await importRepositoryHere(access.project.key)
  expect(await entriesOf(access)).toMatchObject([{ title: 'Tide tables offline' }])
  expect(await db().conversation.count({ where: { projectId: access.project.id } })).toBe(1)
  expect((await getRepositoryStatus(await reopen(access.project.key))).problems).toMatchObject([
    { file: 'docs/runbooks/2b-restore-the-gates.md', severity: 'unread' },
  ])
})
