import { hashOf } from '@/lib/core/hash'
import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/issues/stored-issue'
import { putComments } from '@/lib/issues/write-issues'
import type { Write } from '@/lib/projects/write-project'
import { OUTPUT_KINDS } from '@/lib/reports/output-kinds'
import { findSynced, KEPT_EDIT, storable } from './store-issues'
import type { StoredTracker } from './stored-tracker'
import type { TrackerComment } from './tracker'

const ANY_MARKER = /^<!-- cairn [\w-]+ [a-z-]+ -->/

/** The first line of a comment that Cairn owns. Two projects may publish on one issue. */
export function commentMarker(projectKey: string, kind: string): string {
  return `<!-- cairn ${projectKey} ${kind} -->`
}

/** Anyone can paste the marker, so the author counts too. One that is known stays Cairn's without it. */
export function isOwnComment(
  comment: TrackerComment,
  { account }: StoredTracker,
  marker: string,
  knownId?: string,
): boolean {
  return comment.id === knownId || (comment.author === account && comment.body.startsWith(marker))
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
      const knownId = known.find((comment) => comment.kind === kind)?.trackerId
      const found = ofIssue.find((comment) =>
        isOwnComment(comment, tracker, commentMarker(projectKey, kind), knownId),
      )
      if (!found) continue
      own.push(found)
      await rememberOwnComment(write, issue, kind, found)
    }
    const peoples = ofIssue.filter(
      (comment) => !own.includes(comment) && !ANY_MARKER.test(comment.body),
    )
    await putComments(
      write,
      issue,
      peoples.map(({ id: sourceId, author, body, createdAt }) => ({
        sourceId,
        author,
        createdAt,
        body: storable(body),
        original: {},
      })),
    )
  }
}

/** `all` is the issue's whole list. A publication whose comment is gone counts as reverted. */
export async function dropDeletedComments(
  write: Write,
  { id: issueId }: Issue,
  all: TrackerComment[],
): Promise<void> {
  const ids = all.map(({ id }) => id)
  const { count } = await db().issueComment.deleteMany({
    where: { issueId, sourceId: { notIn: ids }, NOT: { sourceId: { startsWith: KEPT_EDIT } } },
  })
  if (count > 0)
    await db().issue.update({ where: { id: issueId }, data: { changedAt: write.change } })
  await db().ownComment.deleteMany({ where: { issueId, trackerId: { notIn: ids } } })
  const kinds = (await db().ownComment.findMany({ where: { issueId } })).map(({ kind }) => kind)
  await db().publication.updateMany({
    where: { issueId, status: 'live', destination: 'comment', kind: { notIn: kinds } },
    data: { status: 'reverted', revertedAt: write.now },
  })
}

export async function rememberOwnComment(
  write: Write,
  { id: issueId }: Issue,
  kind: string,
  comment: TrackerComment | null,
): Promise<void> {
  await db().ownComment.deleteMany({ where: { issueId, kind } })
  if (!comment) return
  const { id: trackerId, url, body } = comment
  await db().ownComment.create({
    data: { issueId, kind, trackerId, url, text: write.redact(storable(body)), hash: hashOf(body) },
  })
}
