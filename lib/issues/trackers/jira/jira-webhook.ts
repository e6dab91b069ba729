import { z } from 'zod'
import type { Webhook } from '../tracker'
import { hasSignature } from '../webhook-signature'
import { projectIdIn } from './jira-project'

const id = z.coerce.string().regex(/^\d{1,18}$/)
const payloadSchema = z.object({
  webhookEvent: z.string(),
  issue: z
    .object({ id, fields: z.object({ project: z.object({ id }).optional() }).optional() })
    .optional(),
  issueLink: z.object({ sourceIssueId: id, destinationIssueId: id }).optional(),
})

export const jiraWebhook: Webhook = {
  instructions:
    'A Jira admin adds it under Settings, System, WebHooks, with this address and secret. Choose every event of Issue, Comment and Issue link, and keep the body.',
  secretFrom: 'cairn',
  isSigned: (delivery, secret) =>
    hasSignature(delivery, secret, { header: 'x-hub-signature', prefix: 'sha256=' }),

  read({ payload }, { source }) {
    const { webhookEvent: event, issue, issueLink } = payloadSchema.parse(payload)
    // A webhook is the whole site's, and a link does not say which projects it joins.
    if (issueLink) {
      const issueIds = [issueLink.sourceIssueId, issueLink.destinationIssueId]
      return { event, issueIds, isElsewhere: true }
    }
    if (!issue) return { event, issueIds: [] }
    const isElsewhere = issue.fields?.project?.id !== projectIdIn(source)
    return { event, issueIds: [issue.id], isElsewhere }
  },
}
