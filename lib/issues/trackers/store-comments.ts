import { isDeepStrictEqual } from 'node:util'
import { hashOf } from '@/lib/core/hash'
import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { putComments } from '@/lib/issues/write-issues'
import { OUTPUT_KINDS } from '@/lib/model/output-kinds'
import type { Write } from '@/lib/projects/write-project'
import { findSynced, KEPT_EDIT, storable } from './store-issues'
import type { StoredTracker } from './stored-tracker'
import type { Mark, TrackerComment } from './tracker'

/** Publishing an empty text deletes the comment, so such a publication has none. */
export const LIVE_IN_COMMENT = { status: 'live', destination: 'comment', text: { not: '' } }

/** Anyone can copy a mark, so the author counts too. One that is known stays Cairn's without it. */
export function findOwnComment(
  comments: TrackerComment[],
  { accountId, api }: StoredTracker,
  mark: Mark,
  knownId?: string,
): TrackerComment | undefined {
  return (
    comments.find(({ id }) => id === knownId) ??
    comments.find((comment) => comment.authorId === accountId && api.marking.bears(comment, mark))
  )
}

/** A tracker may not give back what it was sent, so an unchanged comment keeps the text that Cairn has. */
export function textOf(
  comment: TrackerComment,
  known?: { text: string; hash: string } | null,
): string {
  return known?.hash === hashOf(comment.raw) ? known.text : comment.body
}

/** People's comments are kept with their issue. Cairn's own are kept apart, so that nothing learns from them. */
export async function storeComments(
  write: Write,
  tracker: StoredTracker,
  projectKey: string,
  comments: TrackerComment[],
): Promise<void> {
  for (const [id, ofIssue] of groupBy(comments, ({ issueId }) => issueId)) {
    const issue = await findSynced(tracker, id)
    if (!issue) continue
    const known = await db().ownComment.findMany({ where: { issueId: issue.id } })
    const own: TrackerComment[] = []
    for (const kind of OUTPUT_KINDS) {
      const last = known.find((comment) => comment.kind === kind)
      const found = findOwnComment(ofIssue, tracker, { projectKey, kind }, last?.trackerId)
      if (!found) continue
      own.push(found)
      // Publishing may have stored a later version while this one was on its way.
      if (last?.updatedAt && last.updatedAt > found.updatedAt) continue
      await rememberOwnComment(write, issue, kind, { ...found, body: textOf(found, last) })
    }
    const peoples = ofIssue.filter(
      (comment) => !own.includes(comment) && !tracker.api.marking.bearsAny(comment),
    )
    await putComments(
      write,
      issue,
      peoples.map(({ id: sourceId, author, body, createdAt }) => ({
        sourceId,
        author: storable(author),
        createdAt,
        body: storable(body),
        original: {},
      })),
    )
  }
}

/** For each of these issues, the tracker's ids of the comments that came from it, Cairn's own too. */
export async function heldCommentIds(issueIds: string[]): Promise<Map<string, string[]>> {
  const issues = await db().issue.findMany({
    where: { id: { in: issueIds } },
    select: {
      id: true,
      comments: { select: { sourceId: true, original: true } },
      ownComments: { select: { trackerId: true } },
    },
  })
  return new Map(
    issues.map(({ id, comments, ownComments }) => {
      // One that was imported from a file has its record, and may never have been in the tracker.
      const synced = comments.filter(
        ({ sourceId, original }) =>
          isDeepStrictEqual(original, {}) && !sourceId.startsWith(KEPT_EDIT),
      )
      const ids = [
        ...synced.map(({ sourceId }) => sourceId),
        ...ownComments.map(({ trackerId }) => trackerId),
      ]
      return [id, ids]
    }),
  )
}

/** Forgets comments that were deleted in the tracker. */
export async function dropComments(write: Write, issue: Issue, ids: string[]): Promise<void> {
  const issueId = issue.id
  const { count } = await db().issueComment.deleteMany({
    where: { issueId, sourceId: { in: ids } },
  })
  if (count > 0) {
    await db().issue.update({ where: { id: issueId }, data: { changedAt: write.change } })
    write.emit({ type: 'issue.discussed', issueId })
  }
  await db().ownComment.deleteMany({ where: { issueId, trackerId: { in: ids } } })
  await noticeDeletedOwnComments(write, issue)
}

export async function rememberOwnComment(
  write: Write,
  issue: Issue,
  kind: string,
  comment: TrackerComment | null,
): Promise<void> {
  const issueId = issue.id
  await db().ownComment.deleteMany({ where: { issueId, kind } })
  if (!comment) return noticeDeletedOwnComments(write, issue)
  const { id: trackerId, url, body, raw, updatedAt } = comment
  const text = write.redact(storable(body))
  await db().ownComment.create({
    data: { issueId, kind, trackerId, url, text, hash: hashOf(raw), updatedAt },
  })
}

/** A publication whose comment is gone counts as reverted. */
async function noticeDeletedOwnComments(write: Write, { id: issueId }: Issue): Promise<void> {
  const kinds = (await db().ownComment.findMany({ where: { issueId } })).map(({ kind }) => kind)
  await db().publication.updateMany({
    where: { issueId, ...LIVE_IN_COMMENT, kind: { notIn: kinds } },
    data: { status: 'reverted', revertedAt: write.now },
  })
}
