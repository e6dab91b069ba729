import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { NOT_DELETED } from '@/lib/issues/issue-model'
import { toIssue } from '@/lib/issues/stored-issue'
import { strictnessOf } from '@/lib/projects/project-settings'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { thresholdFor } from '@/lib/ranking/relevance'
import { isEarlier } from '@/lib/reports/brief-selection'
import { openContext, type Readiness } from '@/lib/reports/open-context'
import type { Subject } from '@/lib/reports/output'
import { relationOf } from '@/lib/reports/related-work'
import { draftSubject, subjectOf } from '@/lib/reports/subject'
import { storedMeaning } from '@/lib/search/find-meaning'
import { listKnownPairs } from './known-pairs'
import { rankRecent, testPairs, type Rank, type RecentIssue } from './run-tests'
import type { TestSet } from './test-set'

const RECENT_ISSUES = 50

export interface ListQuality {
  /** The threshold for a library of this size, and the project's percentage of it. */
  usualThreshold: number
  strictness: number
  sets: TestSet[]
  recent: RecentIssue[]
}

export interface Quality extends Readiness {
  issues: ListQuality
  entries: ListQuality
}

/** How the default ranker does on the project's own known answers. It changes nothing. */
export async function measureQuality(access: Access): Promise<Quality> {
  const { id: projectId, settings } = access.project
  const rows = await db().issue.findMany({
    where: { projectId, ...NOT_DELETED },
    orderBy: { createdAt: 'desc' },
    take: RECENT_ISSUES,
  })
  const recent = rows.map(toIssue)
  const newest = recent[0] ? subjectOf(recent[0]) : draftSubject('')
  const { context, readiness } = await openContext(access, newest, { isForScreen: true })
  const { index } = context
  const pairs = await listKnownPairs(projectId, index)

  // All one way or all the other, since the two have different thresholds.
  const read = (subject: Subject): Subject => ({
    ...subject,
    meaning: context.subject.meaning && storedMeaning(index, subject),
  })
  const amongEntries: Rank = (subject) => rankEntries(index.entries, read(subject))
  const amongEarlier: Rank = (subject) =>
    rankIssues(index.issues, read(subject), (issue) => isEarlier(issue, subject))
  const asInReport: Rank = (subject, knownIds) =>
    rankIssues(
      index.issues,
      read(subject),
      (issue) =>
        knownIds.includes(issue.id) || (issue.id !== subject.id && !relationOf(issue, subject)),
    )
  const thresholdsOf = (list: 'issues' | 'entries'): Omit<ListQuality, 'sets' | 'recent'> => ({
    usualThreshold: thresholdFor(list, index[list].size, { meaning: context.subject.meaning }),
    strictness: strictnessOf(settings)[list],
  })

  return {
    ...readiness,
    issues: {
      ...thresholdsOf('issues'),
      sets: [
        { name: 'duplicates', cases: await testPairs(pairs.duplicates, amongEarlier) },
        { name: 'judged', cases: await testPairs(pairs.judgedIssues, asInReport) },
      ],
      recent: await rankRecent(recent, asInReport),
    },
    entries: {
      ...thresholdsOf('entries'),
      sets: [{ name: 'judged', cases: await testPairs(pairs.judgedEntries, amongEntries) }],
      recent: await rankRecent(recent, amongEntries),
    },
  }
}
