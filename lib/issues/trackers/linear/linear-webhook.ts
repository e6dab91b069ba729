import { z } from 'zod'
import type { Webhook } from '../tracker'
import { hasSignature } from '../webhook-signature'
import { sourceOf } from './linear-team'

const MAX_AGE_MS = 60_000

const stampedSchema = z.object({ webhookTimestamp: z.number() })
const eventSchema = z.object({ type: z.string(), action: z.string() })
const issueSchema = z.object({ data: z.object({ id: z.uuid(), teamId: z.string() }) })
/** A comment may also be on a project or a document. */
const commentSchema = z.object({
  data: z.object({
    issueId: z.uuid().nullish(),
    issue: z.object({ teamId: z.string().optional() }).nullish(),
  }),
})

export const linearWebhook: Webhook = {
  instructions:
    'In Linear, open Settings, API, Webhooks, and add this address for the team, with the events Issues and Comments. Then paste the signing secret that Linear shows.',
  secretFrom: 'tracker',

  isSigned: (delivery, secret) =>
    hasSignature(delivery, secret, { header: 'linear-signature' }) && isRecent(delivery.body),

  read({ payload }, { source }) {
    const { type, action } = eventSchema.parse(payload)
    const { id, teamId } = issueIn(type, payload)
    const isElsewhere = teamId !== undefined && sourceOf(teamId) !== source
    return { event: `${type} ${action}`, issueIds: id ? [id] : [], isElsewhere }
  },
}

function issueIn(type: string, payload: unknown): { id?: string | null; teamId?: string } {
  if (type === 'Issue') return issueSchema.parse(payload).data
  if (type !== 'Comment') return {}
  const { issueId, issue } = commentSchema.parse(payload).data
  return { id: issueId, teamId: issue?.teamId }
}

/** By the time in the body, which is signed, as the one in the headers is not. */
function isRecent(body: Buffer): boolean {
  try {
    const { webhookTimestamp } = stampedSchema.parse(JSON.parse(body.toString()))
    return Math.abs(Date.now() - webhookTimestamp) <= MAX_AGE_MS
  } catch {
    return false
  }
}
