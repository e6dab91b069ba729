import type { Access } from '@/lib/access/authorize'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { issueTitle } from '@/lib/model/issue'
import { strictnessOf } from '@/lib/model/project-settings'
import { subjectOf } from '@/lib/outputs/building/subject'
import { gatherOpinions } from '@/lib/outputs/opinions/gather-opinions'
import { cachedPerProject } from '@/lib/projects/cached-per-project'
import { take } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { storedMeaning } from '@/lib/search/find-meaning'
import { openEntryIndex } from '@/lib/search/open-index'
import type { ProjectIndex } from '@/lib/search/project-index'
import type { Named } from './get-overview'

const NEWEST_OPEN_ISSUES = 50

/** Of the newest open issues, those for which no entry is relevant. Null while indexing. */
export async function listUncoveredIssues(access: Access): Promise<Named[] | null> {
  const { index, isIndexing } = await openEntryIndex(access)
  if (isIndexing) return null
  return cachedPerProject(access, { name: 'uncovered', basis: '' }, () =>
    findUncovered(access, index),
  )
}

async function findUncovered({ project }: Access, index: ProjectIndex): Promise<Named[]> {
  const rows = await db().issue.findMany({
    where: { projectId: project.id, state: 'open' },
    orderBy: { createdAt: 'desc' },
    take: NEWEST_OPEN_ISSUES,
  })
  const strictness = strictnessOf(project.settings)
  const uncovered: Named[] = []
  for await (const issue of yieldingToRequests(rows.map(toIssue))) {
    const subject = subjectOf(issue)
    const query = { ...subject, strictness, meaning: storedMeaning(index, subject) }
    const opinions = await gatherOpinions(project.id, index, query)
    const isCovered = take(rankEntries(index.entries, { ...query, ...opinions }), 10).some(
      ({ shortfall }) => shortfall === null,
    )
    if (!isCovered) uncovered.push({ key: issue.key, title: issueTitle(issue) })
  }
  return uncovered
}
