// An event holds ids, so its line looks up names and titles. What has been purged has none.
import { counted } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { toEvent, type StoredEvent } from '@/lib/db/records/event'
import type { EventRow } from '@/lib/db/rows'
import type { Activity, ActivityAction } from '@/lib/model/activity'
import { formatConfidence } from '@/lib/model/confidence'
import { describeDoubts, doubtsSchema } from '@/lib/model/doubt'
import { describeAmounts } from '@/lib/transfer/importing/import-summary'

type Shown = StoredEvent<ActivityAction>

const TITLE = { title: true } as const

/** For events whose types are among ACTIVITY_ACTIONS. Prisma joins the lookups into few queries. */
export function linesOf(rows: EventRow[]): Promise<Activity[]> {
  return Promise.all(
    (rows.map(toEvent) as Shown[]).map(async (event) => {
      const { type: action, projectId, position, actorId, actorName, createdAt } = event
      const [subject = null, detail = ''] = await Promise.all([subjectOf(event), detailOf(event)])
      const id = `${projectId}-${String(position).padStart(10, '0')}`
      return { id, action, subject, detail, actorId, actorName, createdAt }
    }),
  )
}

async function subjectOf(event: Shown): Promise<string | undefined> {
  if ('entry' in event) return event.entry.key
  if ('proposal' in event) return event.proposal.key
  if ('issue' in event) return event.issue.key
  if ('conversation' in event) return event.conversation.key
  if ('userId' in event) return (await db().user.findUnique({ where: { id: event.userId } }))?.email
  return undefined
}

async function detailOf(event: Shown): Promise<string | undefined> {
  switch (event.type) {
    case 'entry.merged':
    case 'entry.unmerged':
      return event.others.map(({ key }) => key).join(', ')
    case 'entry.withheld':
    case 'entry.reported': {
      const record = await db().doubtRecord.findUnique({ where: { id: event.doubtRecordId } })
      const doubts = doubtsSchema.parse(record?.doubts ?? [])
      // The line names who reported it already.
      return doubts[0]?.kind === 'reported' ? doubts[0].text : describeDoubts(doubts)
    }
    case 'entry.revalidated':
      return undefined
    case 'artifact.changed': {
      const where = { entryId_version: { entryId: event.entry.id, version: event.version } }
      return (await db().revision.findUnique({ where, select: { reason: true } }))?.reason
    }
    case 'confidence.set':
      return formatConfidence(event.confidence)
    case 'duplicate.dismissed':
      return event.other.key
    case 'issue.published':
    case 'issue.reverted':
      return event.kind
    case 'conversation.distilled':
    case 'library.tidied':
    case 'history.distilled':
      return counted(event.proposals, 'proposal')
    case 'imported':
      return describeAmounts(event.entries, event.issues, event.conversations)
    case 'secrets.removed':
      return counted(event.count, 'stored secret')
    case 'entry.moved':
    case 'collection.saved':
    case 'collection.deleted':
      return event.collection.name
    case 'tracker.connected':
    case 'tracker.disconnected':
      return event.name
    case 'model.set':
      return `${event.name} at ${event.host}${event.judgesHits ? ', also to judge hits' : ''}`
    case 'member.set':
      return event.role
    case 'token.created':
    case 'token.revoked':
      return (await db().token.findUnique({ where: { id: event.tokenId } }))?.name
    default:
      return (await titleOf(event))?.title
  }
}

function titleOf(event: Shown): Promise<{ title: string } | null> | null {
  if ('entry' in event)
    return db().entry.findUnique({ where: { id: event.entry.id }, select: TITLE })
  if ('proposal' in event)
    return db().proposal.findUnique({ where: { id: event.proposal.id }, select: TITLE })
  if ('issue' in event)
    return db().issue.findUnique({ where: { id: event.issue.id }, select: TITLE })
  return null
}
