import { expect, test } from 'vitest'
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { doBackgroundWork } from '@/lib/testing/events'
import {
  addEntry,
  dumpDatabase,
  editEntry,
  merge,
  newMember,
  newProject,
  newToken,
  type FullAccess,
} from '@/lib/testing/projects'
import { ALL_JOBS } from '@/lib/workflows/background/all-jobs'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'
import { listActivity } from './list-activity'

const daysAgo = (access: FullAccess, days: number) => ({
  ...access,
  at: new Date(Date.now() - days * DAY_MS),
})

async function linesOf(access: FullAccess, window = { skip: 0, take: 50 }) {
  return (await listActivity(access, window)).map(({ action, subject, detail }) =>
    [action, subject, detail].filter(Boolean).join(' | '),
  )
}

async function prune({ project }: FullAccess) {
  const job = ALL_JOBS.find(({ kind }) => kind === 'prune-events')!
  expect(await seeJobThrough((await requestJob(project.id, job)).id)).toMatchObject({ error: null })
  const left = await db().event.findMany({ where: { projectId: project.id } })
  return left.map(({ type }) => type).sort()
}

test('it says what people did, and a report’s reason outlives the doubt', async () => {
  const access = await newProject({ 'issues.jsonl': [{ id: 1, title: 'Slow' }] })
  const { email } = await newMember(access, 'reviewer')
  await newToken(access, 'viewer')
  const entry = await addEntry(access, { title: 'Pool size' })
  await reportObserved(access, { key: entry.key, reason: 'The pool is gone.' })
  await verifyEntry(access, asTarget(entry))

  expect((await linesOf(access)).reverse()).toEqual([
    'imported | 1 issue',
    `member.set | ${email} | reviewer`,
    'token.created | Script',
    'entry.created | K001 | Pool size',
    'entry.reported | K001 | The pool is gone.',
    'entry.verified | K001 | Pool size',
  ])
})

test('pruning deletes old events, and Activity reads the same on every page', async () => {
  const access = await newProject()
  const old = daysAgo(access, 31)
  for (const title of ['One', 'Two', 'Three']) await addEntry(old, { title })
  await merge(old, 'K001', 'K002')
  for (const title of ['Four', 'Five', 'Six']) await addEntry(daysAgo(access, 29), { title })
  await doBackgroundWork(access)
  const pages = () =>
    Promise.all([0, 2, 3, 4, 6, 8].map((skip) => linesOf(access, { skip, take: 2 })))
  const before = await pages()

  expect((await prune(access)).filter((type) => type.startsWith('entry.'))).toEqual(
    Array(3).fill('entry.created'),
  )
  expect(await pages()).toEqual(before)
  expect(before[1]).toEqual(['entry.created | K004 | Four', 'entry.merged | K001 | K002'])
})

test('an old event stays until its consumers have read it', async () => {
  const access = await newProject()
  await addEntry(daysAgo(access, 31), {})
  expect(await prune(access)).toEqual(['entries.added', 'project.created'])
  await doBackgroundWork(access)
  expect(await prune(access)).toEqual(['project.created'])
})

test('a purged entry leaves its lines, old and new, without its words', async () => {
  const access = await newProject()
  const entry = await addEntry(daysAgo(access, 31), { title: 'Wombat' })
  await prune(access)
  await reportObserved(access, { key: entry.key, reason: 'No wombat is left.' })
  await purgeEntry(access, asTarget(await editEntry(access, entry, { title: 'Wombats' })))

  expect(await linesOf(access)).toEqual(
    ['purged', 'edited', 'reported', 'created'].map((action) => `entry.${action} | K001`),
  )
  expect(await dumpDatabase()).not.toMatch(/wombat/i)
})
