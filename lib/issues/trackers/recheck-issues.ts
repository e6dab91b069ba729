// A listing of changes tells nothing of what was deleted or moved away, and may miss a new link.
// So each sync also looks at some of the issues that Cairn holds, in turn.
import { isDeepStrictEqual } from 'node:util'
import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import { reviseIssue } from '@/lib/issues/write-issues'
import { writeProject } from '@/lib/projects/write-project'
import { refreshIssue } from './refresh-issue'
import { heldCommentIds, LIVE_IN_COMMENT } from './store-comments'
import { findSynced } from './store-issues'
import type { StoredTracker } from './stored-tracker'
import type { RecheckCursors } from './sync-cursor'
import type { IssueCheck, Tracker } from './tracker'

const BATCH = 100

/** Looks at the issues that have changed, and at the next of each round. */
export async function recheckIssues(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  changed: string[],
  rounds: RecheckCursors = {},
): Promise<RecheckCursors> {
  const all = await nextOfRound(stored, {}, rounds.all)
  const hasPublication = { publications: { some: { status: 'live' } } }
  const published = await nextOfRound(stored, hasPublication, rounds.published)
  for (const ids of inBatches(unique([...published.ids, ...all.ids, ...changed]), BATCH))
    await recheck(access, stored, tracker, ids)
  return { all: all.after, published: published.after }
}

function syncedFrom({ projectId, source }: StoredTracker): Prisma.IssueWhereInput {
  return { projectId, trackerSource: source }
}

async function nextOfRound(
  stored: StoredTracker,
  among: Prisma.IssueWhereInput,
  after = '',
): Promise<{ ids: string[]; after?: string }> {
  const rows = await db().issue.findMany({
    where: { ...syncedFrom(stored), ...among, foldedKey: { gt: after } },
    select: { sourceId: true, foldedKey: true },
    orderBy: { foldedKey: 'asc' },
    take: BATCH + 1,
  })
  const ids = rows.slice(0, BATCH).map(({ sourceId }) => sourceId!)
  return { ids, after: rows.length > BATCH ? rows[BATCH - 1]!.foldedKey : undefined }
}

/** Of up to 100 issues, notices deletions and reads the links. */
export async function recheck(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  ids: string[],
): Promise<void> {
  const copies = await db().issue.findMany({
    where: { ...syncedFrom(stored), sourceId: { in: ids } },
    select: {
      id: true,
      sourceId: true,
      state: true,
      dependencies: true,
      duplicateOf: true,
      ownComments: { select: { kind: true } },
      publications: { where: LIVE_IN_COMMENT, select: { kind: true } },
    },
  })
  if (copies.length === 0) return
  const held = await heldCommentIds(copies.map(({ id }) => id))
  const issueChecks = await tracker.checkIssues(copies.map(({ sourceId }) => sourceId!))
  const linksOf = await linkReader(stored, issueChecks)

  for (const { id, sourceId, state, dependencies, duplicateOf, ...rest } of copies) {
    const issueCheck = issueChecks.find((issueCheck) => issueCheck.id === sourceId)
    const isInStep = issueCheck
      ? state !== 'deleted' &&
        held.get(id)!.every((commentId) => issueCheck.commentIds.includes(commentId)) &&
        rest.publications.every(({ kind }) => rest.ownComments.some((own) => own.kind === kind))
      : state === 'deleted'
    // Nothing is dropped on this check alone, which may lag behind a write.
    if (!isInStep) await refreshIssue(access, stored, tracker, sourceId!).catch(unlessGone)

    const links = issueCheck && linksOf(issueCheck)
    if (!links || isDeepStrictEqual(links, { dependencies, duplicateOf })) continue
    await writeProject(access, async (write) => {
      const issue = await findSynced(stored, sourceId!)
      if (issue) await reviseIssue(write, issue, { ...links, updatedAt: issue.updatedAt })
    })
  }
}

/** An issue's key in Cairn need not be its id in the tracker. */
async function linkReader(
  stored: StoredTracker,
  issueChecks: IssueCheck[],
): Promise<(issueCheck: IssueCheck) => { dependencies: string[]; duplicateOf: string | null }> {
  const linked = issueChecks.flatMap(({ blockedBy, duplicateOf }) =>
    blockedBy.concat(duplicateOf ?? []),
  )
  const rows = await db().issue.findMany({
    where: { ...syncedFrom(stored), sourceId: { in: unique(linked) } },
    select: { sourceId: true, key: true },
  })
  const keys = new Map(rows.map(({ sourceId, key }) => [sourceId, key]))
  return ({ blockedBy, duplicateOf }) => ({
    dependencies: blockedBy.flatMap((id) => keys.get(id) ?? []),
    duplicateOf: keys.get(duplicateOf) ?? null,
  })
}

function unlessGone(error: unknown): void {
  if (!isAppError(error, 'gone')) throw error
}
