import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { NOT_DELETED } from '@/lib/model/issue'
import { strictnessOf } from '@/lib/model/project-settings'
import { openContext, type Readiness } from '@/lib/outputs/building/open-context'
import { draftSubject, subjectOf } from '@/lib/outputs/building/subject'
import { thresholdFor } from '@/lib/ranking/chance/by-chance'
import { listKnownPairs, type KnownPair } from './known-pairs'
import type { QualityView } from './quality-view'
import { testPairs, tryRecent, type RecentIssue } from './run-tests'
import { limitOf, buildTestOutput, type TestOutput } from './test-output'
import type { TestSet } from './test-set'

const RECENT_ISSUES = 50

export interface Quality extends Readiness, QualityView {
  /** The chance that a hit needs at a strictness of 100, and the project's strictness. */
  usualThreshold: number
  strictness: number
  limit: number
  sets: TestSet[]
  recent: RecentIssue[]
}

/** How one list of one output does on the project's own known answers. It changes nothing. */
export async function measureQuality(access: Access, view: QualityView): Promise<Quality> {
  const { id: projectId, settings } = access.project
  const { list } = view
  const rows = await db().issue.findMany({
    where: { projectId, ...NOT_DELETED },
    orderBy: { createdAt: 'desc' },
    take: RECENT_ISSUES,
  })
  const recent = rows.map(toIssue)
  const newest = recent[0] ? subjectOf(recent[0]) : draftSubject('')
  const { context, readiness } = await openContext(access, newest, {
    ranker: 'default',
    isForScreen: true,
  })
  const { index } = context
  const pairs = await listKnownPairs(projectId, index)
  const limit = limitOf(view, settings)
  const tryFor = (issue: Issue): Promise<TestOutput> => buildTestOutput(context, view, issue)
  const setOf = async (name: TestSet['name'], known: KnownPair[]): Promise<TestSet> => {
    const cases = await testPairs(known, tryFor, limit)
    return { name, cases, unranked: known.length - cases.length }
  }

  const sets: TestSet[] =
    list === 'issues'
      ? [await setOf('duplicates', pairs.duplicates), await setOf('judged', pairs.judgedIssues)]
      : [await setOf('judged', pairs.judgedEntries)]
  return {
    ...readiness,
    ...view,
    usualThreshold: thresholdFor(list, index[list], { isForBrief: view.kind === 'brief' }),
    strictness: strictnessOf(settings)[list],
    limit,
    sets,
    recent: await tryRecent(recent, tryFor),
  }
}
