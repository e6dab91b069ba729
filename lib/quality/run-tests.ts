// Everything here ranks with no threshold, so that a screen can show what any threshold would do.
import { giveWay } from '@/lib/core/give-way'
import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { formatEntryKey } from '@/lib/entries/entry-model'
import { issueTitle } from '@/lib/issues/issue-model'
import { toIssue, type Issue } from '@/lib/issues/stored-issue'
import { take, type Candidate, type Hit, type Ranking } from '@/lib/ranking/hit'
import type { Subject } from '@/lib/reports/output'
import { subjectOf } from '@/lib/reports/subject'
import type { KnownPair } from './known-pairs'
import { SHOWN, type TestCase } from './test-set'

const NO_THRESHOLD = { issues: 0, entries: 0 }

export type Rank = (subject: Subject, knownIds: string[]) => Ranking<Candidate>

export interface RecentIssue {
  issue: TestCase['issue']
  /** Those that a threshold could let through. */
  hits: (TestCase['hit'] & { score: number })[]
}

export async function testPairs(pairs: KnownPair[], rank: Rank): Promise<TestCase[]> {
  const byIssue = groupBy(pairs, ({ issueId }) => issueId)
  const rows = await db().issue.findMany({
    where: { id: { in: [...byIssue.keys()] } },
    orderBy: { createdAt: 'desc' },
  })
  const names = await namesOf(pairs.map(({ hitId }) => hitId))

  const cases: TestCase[] = []
  for (const issue of rows.map(toIssue)) {
    const known = byIssue.get(issue.id)!.filter(({ hitId }) => names.has(hitId))
    const hits = await topTen(issue, rank, known)
    for (const { hitId, isRelevant } of known) {
      const isThis = ({ item }: Hit<Candidate>): boolean => item.id === hitId
      cases.push({
        issue: nameOf(issue),
        hit: names.get(hitId)!,
        isRelevant,
        position: hits.findIndex(isThis) + 1 || null,
        showableAt: showable(hits).find(isThis)?.score ?? null,
      })
    }
  }
  return cases
}

export async function rankRecent(issues: Issue[], rank: Rank): Promise<RecentIssue[]> {
  const rankings: Hit<Candidate>[][] = []
  for (const issue of issues) rankings.push(showable(await topTen(issue, rank)))
  const names = await namesOf(rankings.flat().map(({ item }) => item.id))
  return issues.map((issue, at) => ({
    issue: nameOf(issue),
    hits: rankings[at]!.flatMap(({ item, score }) => {
      const name = names.get(item.id)
      return name ? [{ ...name, score }] : []
    }),
  }))
}

async function topTen(
  issue: Issue,
  rank: Rank,
  known: KnownPair[] = [],
): Promise<Hit<Candidate>[]> {
  await giveWay()
  const query = { ...subjectOf(issue), strictness: NO_THRESHOLD }
  return take(
    rank(
      query,
      known.map(({ hitId }) => hitId),
    ),
    10,
  )
}

function showable(hits: Hit<Candidate>[]): Hit<Candidate>[] {
  return hits.filter(({ shortfall }) => shortfall === null).slice(0, SHOWN)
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
