import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { sum } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import type { ConfidenceEventRow } from '@/lib/db/rows'
import { requireIssue } from '@/lib/issues/find-issue'
import { requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import { ACTIVE, appendToLedger, reviseEntry } from '@/lib/knowledge/entries/write-entries'
import {
  ARCHIVE_BELOW,
  clampConfidence,
  confidenceAfter,
  fallsTooLow,
  type Verdict,
} from '@/lib/model/confidence'
import { verdictSchema } from '@/lib/model/stored-entry'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { archiveFallen, fellAt } from './archive-fallen'
import { verdictsOn, type PastVerdicts } from './past-verdicts'
import type { FeedbackInput, FeedbackOccasion } from './trust-schemas'

/** What a verdict does to an entry, together with taking back the one that it replaces. */
export interface Outcome {
  after: number
  change: 'archives' | 'restores' | null
}

/** Counts once for each actor, entry and occasion. A changed verdict first reverses the earlier one. */
export function giveFeedback(
  access: Access<'feedback.give'>,
  { verdict, ...occasion }: FeedbackInput,
): Promise<Entry> {
  return writeProject(access, (write) => setVerdict(write, occasion, verdict))
}

/** Leaves the entry as if the actor had said nothing, so the use goes too. */
export function withdrawFeedback(
  access: Access<'feedback.give'>,
  occasion: FeedbackOccasion,
): Promise<Entry> {
  return writeProject(access, (write) => setVerdict(write, occasion, null))
}

/** The same, for someone who means no harm to the entry: their verdict stays if its going would do any. */
export function withdrawIfHarmless(
  access: Access<'feedback.give'>,
  occasion: FeedbackOccasion,
): Promise<Entry> {
  return writeProject(access, async (write) => {
    const { entry, past } = await findVerdicts(write, occasion)
    const isBlended = past.current?.entryId !== entry.id
    const isHarmless = !isBlended && outcomeOf(entry, past, null).change !== 'archives'
    return isHarmless ? setVerdict(write, occasion, null) : entry
  })
}

export function occasionOf({ issue, comparison }: { issue?: string; comparison?: string }): string {
  return issue ? `issue:${issue}` : `comparison:${comparison}`
}

/** The actor's standing verdict on one occasion. */
export async function verdictOf(
  { actor }: Access,
  entryId: string,
  occasion: string,
): Promise<Verdict | null> {
  const row = await db().confidenceEvent.findFirst({
    where: { entryId, actorId: actor.id, occasion },
    orderBy: { position: 'desc' },
  })
  return row && row.event !== 'reversed' ? verdictSchema.parse(row.event) : null
}

/** Both the prediction that a reviewer reads and the write itself come from here. */
export function outcomeOf(
  entry: Entry,
  { rows, current }: PastVerdicts,
  verdict: Verdict | null,
): Outcome {
  if (current && current.entryId !== entry.id) return { after: entry.confidence, change: null }
  const reversed = confidenceWithout(entry, current)
  const after = verdict ? confidenceAfter(verdict, reversed) : reversed
  // An entry that was served below the line before they spoke may go back there.
  const isEnough = after >= Math.min(ARCHIVE_BELOW, rows[0]?.before ?? ARCHIVE_BELOW)
  if (entry.status === 'active') {
    if (!verdict && isEnough) return { after, change: null }
    const archives = fallsTooLow(entry.confidence, after) || (verdict === 'hurt' && after === 0)
    return { after, change: archives ? 'archives' : null }
  }
  const isTheirDoing = rows.some((row) => row.causedArchive && fellAt(entry, row.createdAt))
  return { after, change: isTheirDoing && isEnough && verdict !== 'hurt' ? 'restores' : null }
}

async function findVerdicts(
  write: Write,
  { key, issue, comparison }: FeedbackOccasion,
): Promise<{ entry: Entry; occasion: string; past: PastVerdicts }> {
  const issueKey = issue && (await requireIssue(write.projectId, issue)).key
  const occasion = write.redact(occasionOf({ issue: issueKey, comparison }))
  const entry = await requireSurvivor(write.projectId, key)
  return { entry, occasion, past: await verdictsOn(entry, write.authorship.actorId, occasion) }
}

async function setVerdict(
  write: Write,
  named: FeedbackOccasion,
  verdict: Verdict | null,
): Promise<Entry> {
  const { occasion, past, ...found } = await findVerdicts(write, named)
  let { entry } = found
  const { current } = past
  if ((current?.event ?? null) === verdict) return entry
  requireOpenToFeedback(entry, current)

  const { after, change } = outcomeOf(entry, past, verdict)
  const causedArchive = change === 'archives'
  const uses = sum(past.rows.map(({ usesAdded }) => usesAdded))
  const reason = current ? `${verdict ? 'Changed from' : 'Took back'} “${current.event}”` : ''
  if (current) {
    entry = await appendToLedger(write, entry, {
      event: 'reversed',
      after: confidenceWithout(entry, current),
      reason,
      occasion,
      ...(!verdict && { usesAdded: -uses, causedArchive }),
    })
  }
  if (verdict) {
    const usesAdded = uses > 0 || entry.validity === 'unverified' ? 0 : 1
    const movement = { event: verdict, after, usesAdded, occasion, causedArchive }
    entry = await appendToLedger(write, entry, movement)
  }
  write.emit({ type: `feedback.${verdict ?? 'withdrawn'}`, entry })
  if (change === 'restores')
    return reviseEntry(write, entry, ACTIVE, { action: 'restored', reason })
  return causedArchive ? archiveFallen(write, entry) : entry
}

function requireOpenToFeedback(entry: Entry, current: ConfidenceEventRow | null): void {
  // That verdict is blended into the merged confidence, so its change cannot be taken back whole.
  if (current && current.entryId !== entry.id) {
    throw new AppError(
      'conflict',
      `You said “${current.event}” before this was merged into ${entry.key}. That can change only if the merge is undone.`,
    )
  }
  if (!current && entry.status !== 'active')
    throw new AppError('conflict', `${entry.key} is archived, so it takes no feedback.`)
}

/** Takes back what a verdict actually did, which a ceiling may have made less than its usual step. */
function confidenceWithout({ confidence }: Entry, verdict: ConfidenceEventRow | null): number {
  return verdict ? clampConfidence(confidence - (verdict.after - verdict.before!)) : confidence
}
