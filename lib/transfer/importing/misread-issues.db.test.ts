import fs from 'node:fs'
import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { updateIssue } from '@/lib/issues/update-issue'
import { requireRoomInStore } from '@/lib/knowledge/artifacts/store-limit'
import { toEntry } from '@/lib/db/records/entry'
import { caseFolder } from '@/lib/testing/files'
import { importInto, newProject, type FullAccess } from '@/lib/testing/projects'
import { upload } from '@/lib/testing/transfer'

const caseText = (file: string) => {
  const [name, ...inside] = file.split('/')
  return fs.readFileSync([caseFolder(`real/${name}`), ...inside].join('/'), 'utf8')
}
const listed = async (access: FullAccess) =>
  (await listWholeIssues(access)).map(({ key, title, state }) => `${key} ${title} ${state}`).sort()

async function edit(access: FullAccess, key: string, changes: object) {
  const { version, title, body, status, type, labels } = await getIssue(access, key)
  const draft = { title, body, status, type, labels, ...changes }
  await updateIssue(access, { key, baseVersion: version, draft })
}

test('issues that were imported without their ids get them, and keep their edits', async () => {
  const access = await newProject()
  const text = caseText('jira-localised-headers/Jira.csv')
  // As release 8541bae read it. The reworded row made a second issue.
  const columns = { id: '', statusCategory: '', closedAt: '', comments: '', labels: '' }
  await upload(access, { 'Jira.csv': text }, { columns })
  await upload(access, { 'Jira.csv': text.replace('le tarif', 'un tarif') })
  await db().sourceStore.deleteMany({ where: { projectId: access.project.id } })
  await edit(access, `${access.project.key}-1`, { title: 'Plan vide' })
  expect(await listed(access)).toHaveLength(3)

  await upload(access, { 'Jira.csv': text })
  expect(await listed(access)).toEqual([
    'FB-12 Plan vide closed',
    'FB-13 Ajouter le tarif vélo open',
  ])
  expect(await getIssue(access, 'FB-12')).toMatchObject({ labels: ['plan'], comments: [{}] })
  expect((await upload(access, { 'Jira.csv': text })).issues).toMatchObject({ unchanged: 2 })
})

test('another table’s issue with the same id is neither replaced nor removed', async () => {
  const access = await newProject()
  const gates = { 'gates.csv': 'Ref,Title\nBUG-1,Gate sticks' }
  await upload(access, gates, { columns: { id: '' } })
  await upload(access, { 'fares.csv': 'Ref,Title\nBUG-1,Fare is wrong' }, { columns: { id: '' } })
  await upload(access, gates, { columns: { id: 'Ref' } })
  expect(await listed(access)).toEqual(
    ['BUG-1 Gate sticks open', `${access.project.key}-2 Fare is wrong open`].sort(),
  )
})

test('a status that its file showed to be closed stays so through edits', async () => {
  const access = await newProject()
  await upload(access, { 'Jira.csv': caseText('issue-closed-statuses/Jira.csv') })
  for (const [changes, state] of [
    [{ title: 'Beeps' }, 'closed'],
    [{ status: 'open' }, 'open'],
    [{ status: 'Released' }, 'closed'],
  ] as const) {
    await edit(access, 'FB-31', changes)
    expect(await getIssue(access, 'FB-31')).toMatchObject({ state })
  }
})

test('a memory that became an issue is taken back, and waits in Review', async () => {
  const access = await newProject()
  const path = '.beads/issues.jsonl'
  const text = caseText(`beads-memory-lines/${path}`)
  await importInto(access, { [path]: text.replace('"_type": "memory", ', '') })
  expect(await listed(access)).toHaveLength(2)
  expect(await importInto(access, { [path]: text })).toMatchObject({ proposed: 1 })
  expect(await listed(access)).toEqual(['fb-a1 Add a bicycle fare open'])
  expect(await importInto(access, { [path]: text })).toMatchObject({
    proposed: 0,
    issues: { updated: 0 },
  })
})

test('Antigravity’s limits are taken up, and drop nothing', async () => {
  const access = await newProject()
  const item = {
    'knowledge/tides/metadata.json': { title: 'Tides' },
    'knowledge/tides/artifacts/a.md': 'One',
    'knowledge/tides/artifacts/b.md': 'Two',
  }
  const limits = { 'knowledge/config.json': { MaxKnowledgeItems: 5, maxArtifactsPerKI: 1 } }
  await importInto(access, item)
  expect(await importInto(access, { ...item, ...limits })).toMatchObject({
    entries: { unchanged: 1 },
    problems: [{ message: 'This item has 2 artifacts, and its store allows 1.' }],
  })
  const where = { projectId: access.project.id }
  expect(await db().collection.findFirst({ where: { ...where, isDefault: false } })).toMatchObject({
    cap: 5,
  })
  const entry = toEntry(await db().entry.findFirstOrThrow({ where }))
  await expect(requireRoomInStore(entry, 3)).rejects.toThrow(/maxArtifactsPerKI is 1/)
})
