import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { entryFiltersSchema } from '@/lib/knowledge/entries/entry-schemas'
import { addEntry, editEntry, newProject } from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { pageEntries } from '@/lib/workflows/agents/page-records'
import { finishUpgradeJob } from '@/lib/workflows/background/finish-upgrade'
import { getOverview } from '@/lib/workflows/overview/get-overview'
import { listEntries } from './list-entries'

async function library() {
  const access = await newProject()
  await addEntry(access, { title: 'Totals drift', guidance: 'Round a total once.' })
  return {
    access,
    weak: await addEntry(access, { title: 'Slow start', guidance: 'Fixed the code' }),
  }
}

test('weak guidance is counted and listed until someone mends it', async () => {
  const { access, weak } = await library()
  const listed = () => listEntries(access, entryFiltersSchema.parse({ status: 'weak-guidance' }))
  expect(await listed()).toMatchObject({ total: 1, items: [{ key: 'K002' }] })
  expect(await getOverview(access)).toMatchObject({
    weakGuidanceCount: 1,
    weakGuidance: [{ key: 'K002', weakness: 'vague' }],
  })
  const page = await pageEntries(access, { limit: 10, all: false, weakGuidance: true })
  expect(page.items).toMatchObject([{ key: 'K002' }])

  await editEntry(access, weak, { guidance: 'Load the tax tables on first use.' })
  expect(await listed()).toMatchObject({ total: 0 })
})

test('an upgrade finds the weak guidance that was stored before it, and rewrites none', async () => {
  const { access } = await library()
  const { id: projectId, key } = access.project
  await db().entry.updateMany({ where: { projectId }, data: { weakGuidance: null } })
  await requestJob(projectId, finishUpgradeJob)
  const { stdout } = await cairn(['entries', '--weak-guidance', '--json', '--project', key])
  expect(JSON.parse(stdout)).toMatchObject([
    { id: 'K002', weakGuidance: 'vague', guidance: 'Fixed the code', version: 1 },
  ])
})
