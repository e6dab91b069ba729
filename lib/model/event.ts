// What can happen in a project. An event holds ids and figures, and never what people wrote, so a
// purge has nothing to find in it. Parsing drops every other field of a record that is passed in.
import { z } from 'zod'
import { OUTPUT_KINDS } from './output-kinds'

const id = z.string()
const count = z.number()
/** With the key that people know it by, such as K001, which outlives the row. */
const record = z.object({ id, key: z.string() })
/** A setting's name is kept, since the setting may be replaced or deleted. */
const name = z.string()

function events<const Type extends string, Shape extends z.ZodRawShape>(
  types: Type[],
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(types), ...shape })
}

export const eventSchema = z.discriminatedUnion('type', [
  // Entries. The first two follow every new entry and every revision, whatever caused it.
  events(['entries.added'], { entryIds: z.array(id) }),
  events(['entry.revised', 'artifact.changed'], { entry: record, version: z.number() }),
  events(['entry.created', 'entry.edited', 'entry.archived', 'entry.restored'], { entry: record }),
  events(['entry.merged', 'entry.unmerged'], { entry: record, others: z.array(record) }),
  events(['entry.moved'], { entry: record, collection: z.object({ id, name }) }),
  events(['entry.purged'], { entry: record }),
  events(['duplicate.found'], { entryIds: z.array(id) }),
  events(['duplicate.dismissed', 'duplicate.reopened'], { entry: record, other: record }),

  // Trust
  events(['entry.withheld', 'entry.reported'], { entry: record, doubtRecordId: id }),
  events(['entry.checked', 'entry.revalidated', 'entry.verified', 'entry.pinned'], {
    entry: record,
  }),
  events(['entry.unpinned'], { entry: record }),
  events(['anchor.added', 'anchor.moved', 'anchor.removed', 'anchor.restored'], { entry: record }),
  // It cites something that is gone or has moved, and did not before.
  events(['entry.drifted'], { entry: record }),
  events(['feedback.applied', 'feedback.helped', 'feedback.hurt', 'feedback.withdrawn'], {
    entry: record,
  }),
  events(['feedback.irrelevant'], { entry: record }),
  events(['verdict.given', 'verdict.confirmed', 'verdict.dismissed'], {
    entry: record,
    verdictId: id,
  }),
  events(['confidence.set'], { entry: record, confidence: z.number() }),

  // Review. Every new proposal is `added`; one that a person or an agent wrote is also `made`.
  events(['proposal.added', 'proposal.made', 'proposal.changed', 'proposal.commented'], {
    proposal: record,
  }),
  events(['proposal.approved', 'proposal.rejected', 'proposal.withdrawn'], { proposal: record }),
  events(['proposal.snoozed', 'proposal.reopened'], { proposal: record }),

  // Issues. These five come from typing, importing and syncing alike.
  events(['issues.added'], { issueIds: z.array(id) }),
  events(['issue.changed', 'issue.closed', 'issue.discussed'], { issueId: id }),
  events(['issue.opened'], { issueId: id, isReopened: z.boolean().optional() }),
  events(['issue.triaged'], { issueId: id }),
  // These are what a person did in Cairn.
  events(['issue.created', 'issue.edited', 'issue.deleted', 'issue.restored'], { issue: record }),
  events(['issue.published', 'issue.reverted'], { issue: record, kind: z.enum(OUTPUT_KINDS) }),
  // Every change of an answer on a hit, for an issue or else a prompt; and "not relevant" on an issue.
  events(['hit.judged'], { issueId: id.nullable(), hitId: id }),
  events(['issue.unrelated'], { issue: record }),

  // Distilling
  events(['conversation.stored', 'conversation.retried', 'conversation.cancelled'], {
    conversation: record,
  }),
  events(['conversation.distilled'], { conversation: record, proposals: count }),
  events(['conversation.purged'], { conversation: record }),
  events(['library.tidied', 'history.distilled'], { proposals: count }),

  // The project
  events(['project.created'], {}),
  // Follows every further collection, whether a lead or an import made it.
  events(['collection.added'], { collectionId: id }),
  events(['imported'], { entries: count, issues: count, conversations: count }),
  events(['files.changed', 'history.changed', 'secrets.removed'], { count }),
  events(['settings.changed', 'repository.connected', 'repository.disconnected'], {}),
  events(['collection.saved', 'collection.deleted'], { collection: z.object({ id, name }) }),
  events(['tracker.connected', 'tracker.disconnected'], { name }),
  events(['model.set'], { name, host: name, judgesHits: z.boolean().default(false) }),
  events(['model.removed'], {}),
  events(['member.set'], { userId: id, role: name }),
  events(['member.removed'], { userId: id }),
  events(['token.created', 'token.revoked'], { tokenId: id }),
])

type AnyEvent = z.infer<typeof eventSchema>

export type EventType = AnyEvent['type']

export type ProjectEvent<Type extends EventType = EventType> = {
  [Each in Type]: AnyEvent & { type: Each }
}[Type]
