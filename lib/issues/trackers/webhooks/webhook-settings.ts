import { randomBytes } from 'node:crypto'
import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { decrypt, encrypt } from '@/lib/core/encryption'
import { hashOf } from '@/lib/core/hash'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { shortText } from '@/lib/core/validation'
import { db } from '@/lib/db/client'
import { textsSchema } from '@/lib/model/stored-entry'
import { writeProject } from '@/lib/projects/write-project'
import { requireTracker, type StoredTracker } from '../stored-tracker'
import type { Webhook } from '../tracker'
import { trackerIdSchema } from '../tracker-schemas'
import { deliveryStatusSchema, type DeliveryStatus } from './delivery'

const SHOWN_DELIVERIES = 8

export const webhookSecretSchema = trackerIdSchema.extend({
  /** Only from a tracker that makes its own. */
  secret: shortText('A secret', 500).default(''),
  seen: z.string().max(100).optional(),
})

export interface WebhookStatus extends Pick<Webhook, 'instructions' | 'secretFrom'> {
  path: string
  isSetUp: boolean
  /** For an admin, if Cairn made it. */
  secret: string | null
  /** Changes with the secret. */
  stamp: string
  /** Of a delivery with a wrong signature, if no good one has come since. */
  refusedAt: Date | null
  /** Newest first. */
  deliveries: {
    hash: string
    event: string
    issueKeys: string[]
    status: DeliveryStatus
    receivedAt: Date
  }[]
}

/** From then on, deliveries with the earlier secret are refused. */
export function setWebhookSecret(
  access: Access<'tracker.connect'>,
  { id, secret, seen }: z.infer<typeof webhookSecretSchema>,
): Promise<void> {
  return writeProject(access, async ({ projectId }) => {
    const tracker = await requireTracker(projectId, id)
    requireUnchanged('the webhook’s secret', seen, hashOf(tracker.sealedWebhookSecret))
    if (!secret && tracker.api.webhook.secretFrom === 'tracker') {
      const message = `Paste the secret that ${tracker.label} shows.`
      throw new AppError('invalid', message, { secret: message })
    }
    const sealedWebhookSecret = encrypt(secret || randomBytes(32).toString('hex'))
    await db().tracker.update({ where: { id }, data: { sealedWebhookSecret, refusedAt: null } })
  })
}

export async function getWebhookStatus(
  access: Access,
  tracker: StoredTracker,
): Promise<WebhookStatus> {
  const { id, projectId, source, sealedWebhookSecret: sealed, refusedAt } = tracker
  const { instructions, secretFrom } = tracker.api.webhook
  const rows = await db().webhookDelivery.findMany({
    where: { trackerId: id },
    orderBy: { receivedAt: 'desc' },
    take: SHOWN_DELIVERIES,
  })
  const idsOf = ({ issueIds }: { issueIds: unknown }): string[] => textsSchema.parse(issueIds)
  const issues = await db().issue.findMany({
    where: { projectId, trackerSource: source, sourceId: { in: rows.flatMap(idsOf) } },
    select: { sourceId: true, key: true },
  })
  const isShown = secretFrom === 'cairn' && access.grants['tracker.connect']
  return {
    instructions,
    secretFrom,
    path: `/api/webhooks/${id}`,
    isSetUp: sealed !== null,
    secret: sealed && isShown ? readable(sealed) : null,
    stamp: hashOf(sealed),
    refusedAt: Number(refusedAt) > Number(rows[0]?.receivedAt ?? 0) ? refusedAt : null,
    deliveries: rows.map((row) => ({
      hash: row.hash,
      event: row.event,
      issueKeys: issues.flatMap(({ sourceId, key }) => (idsOf(row).includes(sourceId!) ? key : [])),
      status: deliveryStatusSchema.parse(row.status),
      receivedAt: row.receivedAt,
    })),
  }
}

/** Settings has to open under another CAIRN_SECRET, since that is where the remedy is. */
function readable(sealed: string): string | null {
  try {
    return decrypt(sealed, 'The secret')
  } catch (error) {
    if (isAppError(error)) return null
    throw error
  }
}
