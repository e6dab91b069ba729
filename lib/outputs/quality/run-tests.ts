import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { formatEntryKey } from '@/lib/model/entry'
import { issueTitle } from '@/lib/model/issue'
import { overLimitOf } from '@/lib/outputs/building/select-hits'
import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import { take } from '@/lib/ranking/hit'
import type { KnownPair } from './known-pairs'
import type { TestOutput } from './test-output'
import { depthFor, type ShowableHit, type TestCase } from './test-set'

type Try = (issue: Issue) => Promise<TestOutput>

export interface RecentIssue {
  issue: TestCase['issue']
  hits: ShowableHit[]
}

/** A pair that the output never ranks, such as a later issue for a brief, is no test of it. */
export async function testPairs(
  pairs: KnownPair[],
  tryFor: Try,
  limit: number,
): Promise<TestCase[]> {
  const byIssue = groupBy(pairs, ({ issueId }) => issueId)
  const rows = await db().issue.findMany({
    where: { id: { in: [...byIssue.keys()] } },
    orderBy: { createdAt: 'desc' },
  })
  const names = await namesOf(pairs.map(({ hitId }) => hitId))

  const cases: TestCase[] = []
  for (const issue of rows.map(toIssue)) {
    const { showable, reasonFor, rankingFor } = await tryFor(issue)
    for (const { hitId, isRelevant } of byIssue.get(issue.id)!) {
      const hit = names.get(hitId)
      const ranking = rankingFor(hitId)
      if (!hit || !ranking) continue
      const leaders = take(likeliestFirst(ranking), depthFor(limit))
      const at = leaders.findIndex(({ item }) => item.id === hitId)
      cases.push({
        issue: nameOf(issue),
        hit,
        isRelevant,
        position: at + 1 || null,
        showableAt: showable.find(({ key }) => key === hit.key)?.showableAt ?? null,
        obstacle: leaders[at]?.shortfall
          ? 'Below any threshold'
          : (reasonFor(hit.key) ?? overLimitOf(limit)),
      })
    }
  }
  return cases
}

export async function tryRecent(issues: Issue[], tryFor: Try): Promise<RecentIssue[]> {
  const recent: RecentIssue[] = []
  for (const issue of issues)
    recent.push({ issue: nameOf(issue), hits: (await tryFor(issue)).showable })
  return recent
}

function nameOf(issue: { key: string; title: string }): TestCase['issue'] {
  return { key: issue.key, title: issueTitle(issue) }
}

async function namesOf(ids: string[]): Promise<Map<string, TestCase['hit']>> {
  const where = { id: { in: ids } }
  const issues = await db().issue.findMany({ where, select: { id: true, key: true, title: true } })
  const entries = await db().entry.findMany({
    where,
    select: { id: true, number: true, title: true },
  })
  const names = new Map<string, TestCase['hit']>()
  for (const issue of issues) names.set(issue.id, { type: 'issue', ...nameOf(issue) })
  for (const { id, number, title } of entries)
    names.set(id, { type: 'entry', key: formatEntryKey(number), title })
  return names
}
