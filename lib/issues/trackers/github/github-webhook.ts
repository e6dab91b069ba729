import { z } from 'zod'
import type { Webhook } from '../tracker'
import { hasSignature } from '../webhook-signature'

const issue = z.object({ number: z.number(), pull_request: z.unknown().optional() }).optional()

const payloadSchema = z.object({
  action: z.string().optional(),
  repository: z.object({ id: z.number() }).optional(),
  issue,
  sub_issue: issue,
  blocked_issue: issue,
})

export const githubWebhook: Webhook = {
  instructions:
    'In the repository’s Settings, Webhooks, add one with this address and secret, the content type application/json, and the events Issues, Issue comments, Sub issues and Issue dependencies.',
  secretFrom: 'cairn',

  isSigned: (delivery, secret) =>
    hasSignature(delivery, secret, { header: 'x-hub-signature-256', prefix: 'sha256=' }),

  read({ headers, payload }, { source }) {
    const { action, repository, ...issues } = payloadSchema.parse(payload)
    // An organisation's webhook tells of all its repositories, whose issues have the same numbers.
    const isOwn = source.endsWith(`/${repository?.id}`)
    return {
      event: [headers.get('x-github-event'), action].filter(Boolean).join(' '),
      issueIds: Object.values(issues).flatMap((named) =>
        isOwn && named && !named.pull_request ? `${named.number}` : [],
      ),
    }
  },
}
