import { z } from 'zod'
import type { EventType } from './event'

/** The events that Activity has a line for: what someone did, and not each row that it changed. */
export const ACTIVITY_ACTIONS = [
  'entry.created',
  'entry.edited',
  'entry.archived',
  'entry.restored',
  'entry.merged',
  'entry.unmerged',
  'entry.moved',
  'entry.purged',
  'entry.withheld',
  'entry.drifted',
  'entry.reported',
  'entry.revalidated',
  'entry.verified',
  'entry.pinned',
  'entry.unpinned',
  'anchor.added',
  'anchor.moved',
  'anchor.removed',
  'anchor.restored',
  'artifact.changed',
  'confidence.set',
  'duplicate.dismissed',
  'feedback.applied',
  'feedback.helped',
  'feedback.hurt',
  'feedback.irrelevant',
  'feedback.withdrawn',
  'proposal.made',
  'proposal.approved',
  'proposal.rejected',
  'proposal.withdrawn',
  'proposal.reopened',
  'proposal.commented',
  'issue.created',
  'issue.edited',
  'issue.deleted',
  'issue.restored',
  'issue.published',
  'issue.reverted',
  'issue.unrelated',
  'conversation.distilled',
  'conversation.purged',
  'library.tidied',
  'history.distilled',
  'imported',
  'secrets.removed',
  'settings.changed',
  'repository.connected',
  'repository.disconnected',
  'collection.saved',
  'collection.deleted',
  'tracker.connected',
  'tracker.disconnected',
  'model.set',
  'model.removed',
  'member.set',
  'member.removed',
  'token.created',
  'token.revoked',
] satisfies EventType[]

export const activityActionSchema = z.enum(ACTIVITY_ACTIONS)
export type ActivityAction = (typeof ACTIVITY_ACTIONS)[number]

export interface Activity {
  id: string
  action: ActivityAction
  /** The key of the entry, issue, proposal or conversation, or the email of the member. */
  subject: string | null
  detail: string
  actorId: string
  actorName: string
  createdAt: Date
}
