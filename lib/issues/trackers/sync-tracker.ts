import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { defineJob, type JobRun } from '@/lib/jobs/job'
import { writeProject } from '@/lib/projects/write-project'
import { recheckIssues } from './recheck-issues'
import { storeComments } from './store-comments'
import { findSynced, storeIssues } from './store-issues'
import {
  findTracker,
  refreshDetails,
  trackerPayloadSchema,
  withTracker,
  type StoredTracker,
} from './stored-tracker'
import { syncCursorSchema } from './sync-cursor'
import type { Changes, Tracker, TrackerIssue } from './tracker'

export const syncTrackerJob = defineJob({
  kind: 'sync-tracker',
  title: 'Sync the tracker’s issues',
  lane: 'trackers',
  payload: trackerPayloadSchema,
  retries: 2,
  repeatAfterMs: 60_000,
  run: syncTracker,
})

/** Reads what has changed. Each page is stored with its cursor, so a failure costs one page. */
async function syncTracker(access: Access, run: JobRun<{ trackerId: string }>): Promise<void> {
  const { id: projectId, key } = access.project
  const { trackerId: id } = run.payload
  const stored = await findTracker(projectId, id)
  if (!stored) return
  const { restUntil, rounds, ...start } = syncCursorSchema.parse(stored.cursor)
  if (restUntil && restUntil > Date.now()) throw resting(stored)

  await withTracker(stored, async (tracker) => {
    let cursor: object = start
    let isDescribed = false
    const changed: string[] = []
    for await (const changes of tracker.changes(start)) {
      if (!isDescribed) await refreshDetails(stored, tracker)
      isDescribed = true
      const issues = [...changes.issues, ...(await newcomersOf(changes, stored, tracker))]
      const isCurrent = await writeProject(access, async (write) => {
        if (!(await run.isCurrent())) return false
        const { isBacklog } = changes
        await storeIssues(write, stored, await withoutOvertaken(stored, issues), { isBacklog })
        await storeComments(write, stored, key, changes.comments)
        const reached = asJson({
          ...changes.cursor,
          rounds,
          restUntil: changes.restUntil?.getTime(),
        })
        await db().tracker.update({ where: { id }, data: { cursor: reached } })
        return true
      })
      if (!isCurrent) return
      if (changes.restUntil) throw resting(stored)
      cursor = changes.cursor
      changed.push(...issues.map(({ id }) => id), ...(changes.leftOut ?? []))
    }
    await db().tracker.updateMany({ where: { id }, data: { syncedAt: new Date() } })

    const next = await recheckIssues(access, stored, tracker, changed, rounds)
    await writeProject(access, async () => {
      const reached = asJson({ ...cursor, rounds: next })
      if (await run.isCurrent())
        await db().tracker.update({ where: { id }, data: { cursor: reached } })
    })
  })
}

/** An issue may be opened and commented on between the reading of issues and that of comments. */
async function newcomersOf(
  { issues, comments }: Changes,
  stored: StoredTracker,
  tracker: Tracker,
): Promise<TrackerIssue[]> {
  const listed = new Set(issues.map(({ id }) => id))
  const incomingEntries: TrackerIssue[] = []
  for (const id of unique(comments.map(({ issueId }) => issueId))) {
    if (listed.has(id) || (await findSynced(stored, id))) continue
    try {
      incomingEntries.push(await tracker.getIssue(id))
    } catch (error) {
      if (!isAppError(error, 'gone') && !isAppError(error, 'not-found')) throw error
    }
  }
  return incomingEntries
}

/** Publishing may have stored a later version while this page was on its way. */
async function withoutOvertaken(
  { projectId, source, syncedAt }: StoredTracker,
  issues: TrackerIssue[],
): Promise<TrackerIssue[]> {
  // On a first pass, a copy's date may be that of an edit made while it was not connected.
  if (syncedAt === null) return issues
  const rows = await db().issue.findMany({
    where: { projectId, trackerSource: source, sourceId: { in: issues.map(({ id }) => id) } },
    select: { sourceId: true, updatedAt: true },
  })
  const dates = new Map(rows.map(({ sourceId, updatedAt }) => [sourceId, updatedAt]))
  return issues.filter(({ id, updatedAt }) => updatedAt >= (dates.get(id) ?? updatedAt))
}

function resting({ label }: StoredTracker): AppError {
  return new AppError(
    'unavailable',
    `Few of this hour’s requests to ${label} are left, and those are kept for publishing. Syncing goes on when there are more.`,
  )
}
