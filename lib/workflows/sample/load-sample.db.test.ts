import { expect, test } from 'vitest'
import { OPERATOR } from '@/lib/access/actor'
import { db } from '@/lib/db/client'
import { listLearned, requestLearning } from '@/lib/distill/history/request-learning'
import { getIssue } from '@/lib/issues/get-issue'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { ENTRY_KINDS } from '@/lib/model/entry'
import { getIssueChanges } from '@/lib/repository/changes/issue-changes'
import { reopen } from '@/lib/testing/projects'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { countContents } from '@/lib/workflows/overview/count-contents'
import { getOverview } from '@/lib/workflows/overview/get-overview'
import { loadSample } from './load-sample'

test('the sample has every kind of entry, issues, files and history, and loads once', async () => {
  const key = await loadSample(OPERATOR)
  expect(await loadSample(OPERATOR)).toBe(key)
  const access = await reopen(key)
  const entries = await listWholeEntries(access, 'all')

  expect(access.project.isSample).toBe(true)
  expect(entries).toHaveLength(41)
  expect(new Set(entries.map(({ kind }) => kind))).toEqual(new Set(ENTRY_KINDS))
  expect(entries.filter(({ version }) => version > 1).length).toBeGreaterThan(10)
  expect(entries.filter(({ successorId }) => successorId)).toHaveLength(2)
  expect(await listWholeIssues(access)).toHaveLength(60)
  expect(await countContents(access)).toMatchObject({ proposals: 6, unverified: 1, duplicates: 2 })
  expect((await getOverview(access)).falling).toHaveLength(2)
  expect(await db().repositoryFile.count()).toBe(12)
  expect(await db().publication.count()).toBeGreaterThanOrEqual(5)

  const changesOf = async (number: number) =>
    (await getIssueChanges(access, await getIssue(access, `${key}-${number}`))).shown
  expect(await changesOf(1)).toMatchObject([
    { closes: true, author: 'Sample lead', paths: ['app/api/webhooks/stripe/route.ts'] },
  ])
  expect(await changesOf(12)).toMatchObject([{ closes: true, pullRequest: 142 }])
  expect(await changesOf(43)).toMatchObject([{ position: null }, { position: null }])
  expect(await db().change.findMany({ where: { revertedBy: { not: null } } })).toMatchObject([
    { title: 'Cache the price list in each server process' },
  ])

  await seeJobThrough((await requestLearning(access, 'built-in')).jobId)
  const learned = await listLearned(access, new Date(0))
  expect(learned.map(({ title, evidence }) => [title, evidence.commits?.length])).toEqual([
    ['Shipment worker hanging on a dead connection', 2],
    ['Tried and reverted: Cache the price list in each server process', 1],
    ['Checkout crashing when every item is a free gift', 1],
  ])
})
