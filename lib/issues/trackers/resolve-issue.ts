import type { Access } from '@/lib/access/authorize'
import { countRequest } from '@/lib/access/rate-limit'
import { AppError, isAppError } from '@/lib/core/app-error'
import type { Issue } from '@/lib/db/records/issue'
import { findIssue, requireIssue } from '@/lib/issues/find-issue'
import { refreshIssue } from './refresh-issue'
import { findSynced, findSyncedByKey } from './store-issues'
import { listTrackers, trackerOf, withTracker, type StoredTracker } from './stored-tracker'

const LOOKUPS_PER_MINUTE = 20

/**
 * The issue that a key, a number or an address names. One that a tracker has and Cairn does not
 * yet is fetched now, as the next sync would. With `isFresh`, a synced one is fetched again.
 */
export async function resolveIssue(
  access: Access,
  reference: string,
  { isFresh = false } = {},
): Promise<Issue> {
  const { id: projectId } = access.project
  const trackers = await listTrackers(projectId)
  const places = trackers.flatMap((stored) => {
    const key = stored.api.keyIn(reference, stored)
    return key ? { stored, key } : []
  })
  let held = await findIssue(projectId, reference)
  for (const { stored, key } of places) held ??= await findSyncedByKey(stored, key)
  if (held) {
    const stored = isFresh && (await trackerOf(held))
    return stored ? fetchIssue(access, stored, held.sourceId!) : requireIssue(projectId, held.key)
  }

  for (const [at, { stored, key }] of places.entries()) {
    // An agent that loops over unknown numbers must not use up the tracker's allowance.
    if (!isFresh)
      countRequest(`lookups:${projectId}`, LOOKUPS_PER_MINUTE, 'look-ups in the tracker')
    try {
      return await fetchIssue(access, stored, key)
    } catch (error) {
      if (!isAppError(error, 'not-found') || at === places.length - 1) throw error
    }
  }
  if (trackers.length > 0 && /^https?:\/\//.test(reference)) {
    const names = trackers.map(({ name }) => name).join(' or ')
    throw new AppError('not-found', `That is not the address of an issue of ${names}.`)
  }
  return requireIssue(projectId, reference)
}

async function fetchIssue(access: Access, stored: StoredTracker, idOrKey: string): Promise<Issue> {
  const { id } = await withTracker(stored, (tracker) =>
    refreshIssue(access, stored, tracker, idOrKey),
  )
  return requireIssue(stored.projectId, (await findSynced(stored, id))!.key)
}
