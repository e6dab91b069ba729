import { AppError } from '@/lib/core/app-error'
import { decrypt } from '@/lib/core/encryption'
import { hashOf } from '@/lib/core/hash'
import { shorten } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { findSynced, storable } from '../store-issues'
import { toTracker, type StoredTracker } from '../stored-tracker'
import type { Delivery, Hint } from '../tracker'
import { trackerIdSchema } from '../tracker-schemas'
import { deliveryStatusSchema, KEPT_DELIVERIES, type DeliveryStatus } from './delivery'
import { readDeliveriesJob } from './read-deliveries'

const NOTE_REFUSAL_EVERY_MS = 60_000

/** Notes which issues to read. It asks the tracker nothing, so that the answer is quick. */
export async function receiveDelivery(id: string, delivery: Delivery): Promise<DeliveryStatus> {
  const tracker = await requireSigned(id, delivery)
  const { event, ...hint } = hintIn(tracker, delivery)
  const issueIds = await worthReading(tracker, hint)
  const key = { trackerId: id, hash: hashOf(delivery.body.toString()) }

  const receivedAt = new Date()
  const stored = await db().webhookDelivery.upsert({
    where: { trackerId_hash: key },
    create: {
      ...key,
      event: shorten(storable(event), 100),
      issueIds,
      status: issueIds.length > 0 ? 'waiting' : 'ignored',
      receivedAt,
    },
    update: { receivedAt },
  })
  // One that is sent again because it was not read gets another try.
  const status = stored.status === 'deferred' ? 'waiting' : stored.status
  if (status !== stored.status)
    await db().webhookDelivery.updateMany({ where: key, data: { status } })
  if (status === 'waiting')
    await requestJob(tracker.projectId, readDeliveriesJob, { trackerId: id })
  await forgetOlder(id)
  return deliveryStatusSchema.parse(status)
}

async function requireSigned(id: string, delivery: Delivery): Promise<StoredTracker> {
  const isId = trackerIdSchema.safeParse({ id }).success
  const row = isId ? await db().tracker.findUnique({ where: { id } }) : null
  if (!row?.sealedWebhookSecret)
    throw new AppError('unauthenticated', 'No webhook is set up at this address.')
  const tracker = toTracker(row)
  const secret = decrypt(row.sealedWebhookSecret, 'The webhook’s secret')
  if (tracker.api.webhook.isSigned(delivery, secret)) return tracker

  // Anyone can send these, so they must not each cost a write.
  if (Date.now() - Number(row.refusedAt) > NOTE_REFUSAL_EVERY_MS)
    await db().tracker.updateMany({ where: { id }, data: { refusedAt: new Date() } })
  throw new AppError('unauthenticated', 'The signature is wrong or too old. Check the secret.')
}

function hintIn(tracker: StoredTracker, { headers, body }: Delivery): Hint {
  try {
    return tracker.api.webhook.read({ headers, payload: JSON.parse(body.toString()) }, tracker)
  } catch {
    throw new AppError('invalid', `The body must be JSON, as ${tracker.label} sends it.`)
  }
}

async function worthReading(
  tracker: StoredTracker,
  { issueIds, isElsewhere }: Omit<Hint, 'event'>,
): Promise<string[]> {
  const ids = issueIds.map(storable)
  if (!isElsewhere) return ids
  const copies = await Promise.all(ids.map((id) => findSynced(tracker, id)))
  return ids.filter((_, at) => copies[at] && copies[at].state !== 'deleted')
}

async function forgetOlder(trackerId: string): Promise<void> {
  const last = await db().webhookDelivery.findFirst({
    where: { trackerId },
    orderBy: { receivedAt: 'desc' },
    skip: KEPT_DELIVERIES - 1,
  })
  if (!last) return
  await db().webhookDelivery.deleteMany({
    where: { trackerId, receivedAt: { lt: last.receivedAt }, status: { not: 'waiting' } },
  })
}
