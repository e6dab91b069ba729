// An entry follows its record out of service and back, unless people have had their say.
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { ACTIVE, type EntryChanges } from '@/lib/knowledge/entries/write-entries'
import type { ImportContext } from './import-context'
import type { CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'

type Changed = KnownMatch<CompletedEntry>

/** Whether someone has approved, restored or verified it, and so has said that it is to be served. */
export async function isVouchedFor({ id, lastVerified }: Entry): Promise<boolean> {
  if (lastVerified) return true
  const OR = [{ proposalId: { not: null } }, { action: { in: ['created', 'restored', 'merged'] } }]
  return (await db().revision.count({ where: { entryId: id, OR } })) > 0
}

/** Only an import had archived it, and its record now says that it holds. */
export async function comesBack(entry: Entry, { format, known, value }: Changed): Promise<boolean> {
  const canChangeItsMind = format === 'adr' || known.marks.takenOut !== undefined
  if (!canChangeItsMind || entry.archiveCause !== 'source' || value.archived) return false
  const approved = { entryId: entry.id, action: 'archive', status: 'approved' }
  return (await db().proposal.count({ where: approved })) === 0
}

/** An entry cannot go back to Review, so one whose record would go there is withheld. */
export function serviceChanges(
  { isForReview }: ImportContext,
  entry: Entry,
  { known, value }: Changed,
  mayWithhold: boolean,
): EntryChanges {
  const isBack = entry.status === 'archived'
  const others = entry.doubts.filter(({ kind }) => kind !== 'imported')
  const text =
    value.reviewReason ?? (isBack && isForReview && 'Nobody has reviewed it since it came back.')
  if (mayWithhold && text) return { ...ACTIVE, doubts: [...others, { kind: 'imported', text }] }
  const isCleared =
    known.marks.held && !value.reviewReason && !isForReview && others.length < entry.doubts.length
  return { ...(isBack && ACTIVE), ...(isCleared && { doubts: others }) }
}
