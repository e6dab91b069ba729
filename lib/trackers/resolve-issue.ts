import type { Access } from '@/lib/access/authorize'
import { countRequest } from '@/lib/access/rate-limit'
import { AppError, isAppError } from '@/lib/core/app-error'
import { findIssue, requireIssue, type Issue } from '@/lib/issues/stored-issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { writeProject } from '@/lib/projects/write-project'
import { dropDeletedComments, storeComments } from './store-comments'
import { findSynced, storeIssues } from './store-issues'
import { findTracker, withTracker, type StoredTracker } from './stored-tracker'
import type { Tracker, TrackerIssue } from './tracker'

const LOOKUPS_PER_MINUTE = 20

/**
 * The issue that an id, a number or an address names. One that the tracker has and Cairn does not
 * yet is fetched now, as the next sync would. With `isFresh`, a synced one is fetched again.
 */
export async function resolveIssue(
  access: Access,
  reference: string,
  { isFresh = false } = {},
): Promise<Issue> {
  const { id: projectId, key: projectKey } = access.project
  const stored = await findTracker(projectId)
  const byKey = await findIssue(projectId, reference)
  const isForeign = byKey && byKey.trackerSource !== stored?.source
  const id = byKey ? byKey.sourceId : stored?.api.idIn(reference, stored.webUrl)
  if (!stored || !id || isForeign) {
    if (stored && /^https?:\/\//.test(reference))
      throw new AppError('not-found', `That is not the address of an issue of ${stored.name}.`)
    return requireIssue(projectId, reference)
  }

  if (isFresh || !(await findSynced(stored, id))) {
    // An agent that loops over unknown numbers must not use up the tracker's allowance.
    if (!isFresh)
      countRequest(`lookups:${projectId}`, LOOKUPS_PER_MINUTE, 'look-ups in the tracker')
    await withTracker(stored, async (tracker) => {
      const issue = await readIssue(access, stored, tracker, id)
      const comments = await tracker.listComments(id)
      await writeProject(access, async (write) => {
        await storeIssues(write, stored, [issue])
        await storeComments(write, stored, projectKey, comments)
        await dropDeletedComments(write, (await findSynced(stored, id))!, comments)
      })
    })
  }
  return requireIssue(projectId, (await findSynced(stored, id))!.key)
}

/** No listing tells of an issue that was deleted or moved away, so it is noted when it is met. */
export async function readIssue(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  id: string,
): Promise<TrackerIssue> {
  try {
    return await tracker.getIssue(id)
  } catch (error) {
    if (isAppError(error, 'gone')) {
      await writeProject(access, async (write) => {
        const issue = await findSynced(stored, id)
        if (issue)
          await reviseIssue(write, issue, { status: 'deleted', updatedAt: issue.updatedAt })
      })
    }
    throw error
  }
}
