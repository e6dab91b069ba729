import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { ChangeRow, Prisma } from '@/lib/db/rows'
import { startingWith } from './find-change'
import { withoutPullRequest } from './merge-message'
import { revertedTitle, revertsOnlyPart } from './references'

type Reverted = Pick<ChangeRow, 'revertedBy' | 'isPartlyReverted'>

/** A whole change, or one commit of its branch. */
interface Undone {
  changeId: string
  commit?: string
}

const NOT_REVERTED: Reverted = { revertedBy: null, isPartlyReverted: false }

/** What has to be stored, by the change's id, so that just those that stand reverted say so. */
export async function findRevertUpdates(projectId: string): Promise<Map<string, Reverted>> {
  const updates = await findReverted(projectId)
  const marked = await db().change.findMany({
    where: { projectId, revertedBy: { not: null } },
    select: { id: true, revertedBy: true, isPartlyReverted: true },
  })
  for (const { id, revertedBy, isPartlyReverted } of marked) {
    const found = updates.get(id)
    if (!found) updates.set(id, NOT_REVERTED)
    else if (found.revertedBy === revertedBy && found.isPartlyReverted === isPartlyReverted)
      updates.delete(id)
  }
  return updates
}

async function findReverted(projectId: string): Promise<Map<string, Reverted>> {
  const references = await db().changeReference.findMany({
    where: { projectId, kind: 'reverts', change: { position: { not: null } } },
    select: {
      target: true,
      change: { select: { id: true, commit: true, position: true, title: true, body: true } },
    },
  })
  // Newest first, since a revert that was itself reverted undoes nothing. A title is the last resort.
  references.sort(
    (a, b) => b.change.position! - a.change.position! || b.target.length - a.target.length,
  )
  const reverted = new Map<string, Reverted>()
  const undoneCommits = new Map<string, Set<string>>()
  const placed = new Set<string>()
  for await (const { target, change: revert } of yieldingToRequests(references)) {
    if (reverted.get(revert.id)?.isPartlyReverted === false) continue
    if (!target && placed.has(revert.id)) continue
    const earlier = { projectId, before: revert.position! }
    const undone = await (target ? findNamed(earlier, target) : findByTitle(earlier, revert.title))
    if (!undone) continue
    placed.add(revert.id)
    const { changeId, commit } = undone
    if (changeId === revert.id || reverted.get(changeId)?.isPartlyReverted === false) continue
    const commits = undoneCommits.get(changeId) ?? new Set()
    const isPartial = revertsOnlyPart(revert)
    if (commit && !isPartial) undoneCommits.set(changeId, commits.add(commit))
    const isPartlyReverted =
      isPartial ||
      (commit !== undefined &&
        commits.size < (await db().branchCommit.count({ where: { changeId } })))
    reverted.set(changeId, { revertedBy: revert.commit, isPartlyReverted })
  }
  return reverted
}

interface Earlier {
  projectId: string
  /** The revert's position. */
  before: number
}

async function findNamed(earlier: Earlier, target: string): Promise<Undone | null> {
  if (target.startsWith('#')) return findLatest(earlier, { pullRequest: Number(target.slice(1)) })
  const commit = startingWith(target)
  return (
    (await findLatest(earlier, { commit })) ??
    db().branchCommit.findFirst({
      where: { projectId: earlier.projectId, commit },
      select: { changeId: true, commit: true },
    })
  )
}

/** A rebase gives a commit another id than the one that its revert names. */
async function findByTitle(earlier: Earlier, revertTitle: string): Promise<Undone | null> {
  const title = revertedTitle(revertTitle)
  return title ? findLatest(earlier, { title: withoutPullRequest(title) }) : null
}

async function findLatest(
  { projectId, before }: Earlier,
  where: Prisma.ChangeWhereInput,
): Promise<Undone | null> {
  // Ordered here, or SQLite would walk the whole history in its order.
  const rows = await db().change.findMany({
    where: { projectId, ...where },
    select: { id: true, position: true },
  })
  const [latest] = rows
    .filter((row) => row.position !== null && row.position < before)
    .sort((a, b) => b.position! - a.position!)
  return latest ? { changeId: latest.id } : null
}
