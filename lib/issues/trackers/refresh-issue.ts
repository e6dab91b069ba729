import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { dropComments, heldCommentIds, storeComments } from './store-comments'
import { findSynced, storeIssues } from './store-issues'
import { refreshDetails, type StoredTracker } from './stored-tracker'
import type { Tracker, TrackerIssue } from './tracker'

/**
 * Reads one issue with all its comments, and makes Cairn's copy the same. It is not stored if the
 * copy changed meanwhile. One that Cairn does not hold may be named by its key.
 */
export async function refreshIssue(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  id: string,
): Promise<{ id: string; isStored: boolean }> {
  const before = await findSynced(stored, id)
  // Taken first, so that a comment that arrives meanwhile is not taken for a deleted one.
  const held = before ? (await heldCommentIds([before.id])).get(before.id)! : []
  const issue = await readIssue(access, stored, tracker, id)
  const comments = await tracker.listComments(issue.id)
  const listed = new Set(comments.map((comment) => comment.id))

  const isStored = await writeProject(access, async (write) => {
    // Publishing may have stored a later version while this one was on its way.
    if (before && (await findSynced(stored, id))?.version !== before.version) return false
    await storeIssues(write, stored, [issue])
    await storeComments(write, stored, access.project.key, comments)
    const deleted = held.filter((commentId) => !listed.has(commentId))
    if (before) await dropComments(write, before, deleted)
    return true
  })
  return { id: issue.id, isStored }
}

/** An issue that was deleted or moved away is noted as deleted, and is then a `gone` error. */
export async function readIssue(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  id: string,
): Promise<TrackerIssue> {
  try {
    return await tracker.getIssue(id)
  } catch (error) {
    const isMissing = isAppError(error, 'gone') || isAppError(error, 'not-found')
    const held = isMissing && (await findSynced(stored, id))
    if (!held) throw error
    // Every issue is missing when the token has lost access, or the name is another project's.
    await refreshDetails(stored, tracker)
    await tracker.checkAccess()

    await writeProject(access, async (write) => {
      const issue = await findSynced(stored, id)
      if (issue && issue.state !== 'deleted') await noteDeleted(write, stored, issue)
    })
    if (isAppError(error, 'gone')) throw error
    throw new AppError(
      'gone',
      `Issue ${held.key} is no longer in ${stored.name}. It was deleted, or moved to where Cairn’s token cannot see it.`,
    )
  }
}

async function noteDeleted(write: Write, { api }: StoredTracker, issue: Issue): Promise<void> {
  const erased = api.hidesIssues && { title: '', body: '', labels: [] }
  await reviseIssue(write, issue, { ...erased, status: 'deleted', updatedAt: issue.updatedAt })
  if (!erased) return
  const synced = (await heldCommentIds([issue.id])).get(issue.id)!
  await db().issueComment.deleteMany({ where: { issueId: issue.id, sourceId: { in: synced } } })
}
