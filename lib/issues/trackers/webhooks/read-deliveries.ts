import type { Access } from '@/lib/access/authorize'
import { countRequest } from '@/lib/access/rate-limit'
import { isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { defineJob, type JobRun } from '@/lib/jobs/job'
import { textsSchema } from '@/lib/model/stored-entry'
import { recheck } from '../recheck-issues'
import { refreshIssue } from '../refresh-issue'
import {
  findTracker,
  refreshDetails,
  trackerPayloadSchema,
  withTracker,
  type StoredTracker,
} from '../stored-tracker'
import { syncCursorSchema } from '../sync-cursor'
import type { Tracker } from '../tracker'

/** Reading an issue takes about four requests. A sync brings a bulk edit for far fewer. */
const READS_PER_MINUTE = 20
const BATCH = 100

export const readDeliveriesJob = defineJob({
  kind: 'read-deliveries',
  title: 'Read the issues that a webhook named',
  lane: 'webhooks',
  payload: trackerPayloadSchema,
  retries: 2,
  run: readDeliveries,
})

async function readDeliveries(access: Access, run: JobRun<{ trackerId: string }>): Promise<void> {
  const { trackerId } = run.payload
  while (await run.isCurrent()) {
    const stored = await findTracker(access.project.id, trackerId)
    const waiting = await db().webhookDelivery.findMany({
      where: { trackerId, status: 'waiting' },
      orderBy: { receivedAt: 'asc' },
      take: BATCH,
    })
    if (!stored || waiting.length === 0) return

    const idsOf = ({ issueIds }: { issueIds: unknown }): string[] => textsSchema.parse(issueIds)
    const read = await readIssues(access, stored, unique(waiting.flatMap(idsOf)))
    for (const delivery of waiting) {
      const status = idsOf(delivery).every((id) => read.includes(id)) ? 'read' : 'deferred'
      const where = { trackerId, hash: delivery.hash }
      await db().webhookDelivery.updateMany({ where, data: { status } })
    }
  }
}

/** Returns those that were read. The next sync brings the rest, or tells why it cannot. */
async function readIssues(access: Access, stored: StoredTracker, ids: string[]): Promise<string[]> {
  const read: string[] = []
  const { restUntil } = syncCursorSchema.parse(stored.cursor)
  const allowed = restUntil && restUntil > Date.now() ? [] : ids.filter(() => mayRead(stored))
  if (allowed.length === 0) return read
  try {
    await withTracker(stored, async (tracker) => {
      await refreshDetails(stored, tracker)
      for (const id of allowed) if (await readIssue(access, stored, tracker, id)) read.push(id)
      await recheck(access, stored, tracker, allowed)
    })
  } catch (error) {
    if (!isAppError(error)) throw error
  }
  return read
}

function mayRead({ id }: StoredTracker): boolean {
  try {
    countRequest(`deliveries:${id}`, READS_PER_MINUTE)
    return true
  } catch {
    return false
  }
}

async function readIssue(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  id: string,
): Promise<boolean> {
  const tryOnce = async (): Promise<boolean> =>
    (await refreshIssue(access, stored, tracker, id)).isStored
  try {
    // A sync or a publication may change the copy at the same moment.
    return (await tryOnce()) || (await tryOnce())
  } catch (error) {
    if (isAppError(error, 'gone') || isAppError(error, 'not-found')) return true
    throw error
  }
}
