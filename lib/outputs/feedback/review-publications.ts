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
import type { Write } from '@/lib/projects/write-project'

export type JudgedHit = { entry: Entry } | { issue: Issue }

const WHOLE = { include: { issue: true, entries: true } } as const
type Published = Prisma.PublicationGetPayload<typeof WHOLE>

/** After an answer, what was published with its hit is outdated, or is current again. */
export async function reviewPublications(
  write: Write,
  { issueId, comparison }: { issueId: string | null; comparison: string },
  hit: JudgedHit,
): Promise<void> {
  const place = issueId ? { issueId } : { projectId: write.projectId, status: 'live' }
  const holding =
    'entry' in hit
      ? { entries: { some: { entryId: hit.entry.id } } }
      : { kind: { not: 'prior-art' } }
  for (const row of await db().publication.findMany({
    where: { ...place, ...holding },
    ...WHOLE,
  })) {
    if ('issue' in hit && !namesIssue(row.text, hit.issue.key)) continue
    if (!issueId && comparisonIdOf(subjectOf(toIssue(row.issue))) !== comparison) continue
    const outdatedAt = (await isCurrent(row)) ? null : (row.outdatedAt ?? write.now)
    await db().publication.update({ where: { id: row.id }, data: { outdatedAt } })
  }
}

async function isCurrent({ projectId, issue, entries, text, ...row }: Published): Promise<boolean> {
  const { pinned } = storedAdjustmentsSchema.parse(row.adjustments)
  const ruledOut = await ruledOutFor(projectId, subjectOf(toIssue(issue)), pinned)
  const unrelated = await db().issue.findMany({
    where: { id: { in: ruledOut } },
    select: { key: true },
  })
  const asPublished = entries.map(({ entryId, version }) => ({ id: entryId, version }))
  const standing = await db().entry.count({
    where: { ...SERVED, id: { notIn: ruledOut }, OR: asPublished },
  })
  return (
    row.ownTextHash === ownTextHash(issue) &&
    standing === entries.length &&
    !unrelated.some(({ key }) => namesIssue(text, key))
  )
}

/** A publication has no list of its issues. Its text sets each id in code, in bold or in a link. */
function namesIssue(text: string, key: string): boolean {
  const unescaped = text.replaceAll('\\', '')
  return ['``', '**', '[]'].some(([open, close]) => unescaped.includes(`${open}${key}${close}`))
}
