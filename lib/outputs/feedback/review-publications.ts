import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import type { Prisma } from '@/lib/db/rows'
import { SERVED } from '@/lib/model/entry'
import { ownTextHash } from '@/lib/model/own-text'
import { storedAdjustmentsSchema } from '@/lib/model/stored-publication'
import { subjectOf } from '@/lib/outputs/building/subject'
import { comparisonIdOf } from '@/lib/outputs/opinions/comparison-id'
import { ruledOutFor } from '@/lib/outputs/opinions/judgements'
import { namesAnyOf } from '@/lib/outputs/opinions/ruling-out'
import { findAltered } from '@/lib/outputs/publishing/published-changes'
import type { Write } from '@/lib/projects/write-project'

export type JudgedHit = { entry: Entry } | { issue: Issue } | { commit: string }

const WHOLE = { include: { issue: true, entries: true, issues: true, changes: true } } as const
type Published = Prisma.PublicationGetPayload<typeof WHOLE>

/** After an answer, what was published with its hit is outdated, or is current again. */
export async function reviewPublications(
  write: Write,
  { issueId, comparison }: { issueId: string | null; comparison: string },
  hit: JudgedHit,
): Promise<void> {
  const place = issueId ? { issueId } : { projectId: write.projectId, status: 'live' }
  const where = { ...place, ...holding(hit) }
  for (const row of await db().publication.findMany({ where, ...WHOLE })) {
    if (!issueId && comparisonIdOf(subjectOf(toIssue(row.issue))) !== comparison) continue
    const outdatedAt = (await isCurrent(row)) ? null : (row.outdatedAt ?? write.now)
    await db().publication.update({ where: { id: row.id }, data: { outdatedAt } })
  }
}

function holding(hit: JudgedHit): Prisma.PublicationWhereInput {
  if ('entry' in hit) return { entries: { some: { entryId: hit.entry.id } } }
  return 'issue' in hit
    ? { issues: { some: { issueId: hit.issue.id } } }
    : { changes: { some: { commit: hit.commit } } }
}

async function isCurrent(row: Published): Promise<boolean> {
  const { projectId, issue, entries, issues, changes } = row
  const { pinned } = storedAdjustmentsSchema.parse(row.adjustments)
  const ruledOut = await ruledOutFor(projectId, subjectOf(toIssue(issue)), pinned)
  const asPublished = entries.map(({ entryId, version }) => ({ id: entryId, version }))
  const standing = await db().entry.count({
    where: { ...SERVED, id: { notIn: ruledOut }, OR: asPublished },
  })
  return (
    row.ownTextHash === ownTextHash(issue) &&
    standing === entries.length &&
    !namesAnyOf({ issueIds: issues.map(({ issueId }) => issueId), changes }, ruledOut) &&
    (await findAltered(projectId, changes)).length === 0
  )
}
