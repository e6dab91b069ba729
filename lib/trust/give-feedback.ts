import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { ConfidenceEventRow } from '@/lib/db/rows'
import { archiveEntry } from '@/lib/entries/archive-entries'
import { requireSurvivor, type Entry } from '@/lib/entries/stored-entry'
import { ACTIVE, appendToLedger, reviseEntry } from '@/lib/entries/write-entries'
import { requireIssue } from '@/lib/issues/stored-issue'
import { recordActivity, writeProject, type Write } from '@/lib/projects/write-project'
import {
  ARCHIVE_BELOW,
  clampConfidence,
  confidenceAfter,
  VERDICTS,
  type Verdict,
} from './confidence'
import type { FeedbackInput } from './trust-schemas'

const ARCHIVE_REASON = 'It hurt, and its confidence fell below 0.2'

/** Counts once for each actor, entry and occasion. A changed verdict first reverses the earlier one. */
export function giveFeedback(
  access: Access<'feedback.give'>,
  input: FeedbackInput,
): Promise<Entry> {
  const { key, verdict, issue, comparison } = input
  return writeProject(access, async (write) => {
    const issueKey = issue && (await requireIssue(write.projectId, issue)).key
    const occasion = write.redact(occasionOf({ issue: issueKey, comparison }))
    let entry = await requireSurvivor(write.projectId, key)
    const earlier = await db().confidenceEvent.findMany({
      where: {
        entryId: { in: await withMergedIds(entry.id) },
        actorId: access.actor.id,
        occasion,
        event: { in: [...VERDICTS] },
      },
      orderBy: [{ createdAt: 'desc' }, { position: 'desc' }],
    })
    const last = earlier.find(({ entryId }) => entryId === entry.id) ?? earlier[0]
    if (last?.event === verdict) return entry

    // That verdict is blended into the merged confidence, so its change cannot be taken back whole.
    if (last && last.entryId !== entry.id) {
      throw new AppError(
        'conflict',
        `You said “${last.event}” before this was merged into ${entry.key}. That can change only if the merge is undone.`,
      )
    }

    if (last) entry = await reverse(write, entry, last)
    else if (entry.status !== 'active')
      throw new AppError('conflict', `${entry.key} is archived, so it takes no feedback.`)

    const after = confidenceAfter(verdict, entry.confidence)
    const isCounted = earlier.some(({ usesAdded }) => usesAdded > 0)
    const usesAdded = isCounted || entry.validity === 'unverified' ? 0 : 1
    const causedArchive = verdict === 'hurt' && after < ARCHIVE_BELOW && entry.status === 'active'
    entry = await appendToLedger(write, entry, {
      event: verdict,
      after,
      usesAdded,
      occasion,
      causedArchive,
    })
    await recordActivity(write, `feedback.${verdict}`, entry.key, entry.title)
    return causedArchive ? archiveEntry(write, entry, ARCHIVE_REASON) : entry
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
    where: { entryId, actorId: actor.id, occasion, event: { in: [...VERDICTS] } },
    orderBy: { position: 'desc' },
  })
  return (row?.event ?? null) as Verdict | null
}

/** Takes back what a verdict actually did, which a ceiling may have made less than its usual step. */
async function reverse(write: Write, entry: Entry, verdict: ConfidenceEventRow): Promise<Entry> {
  const reason = `Changed from “${verdict.event}”`
  const after = clampConfidence(entry.confidence - (verdict.after - verdict.before!))
  const reversed = await appendToLedger(write, entry, {
    event: 'reversed',
    after,
    reason,
    occasion: verdict.occasion!,
  })
  const isStillItsDoing =
    verdict.causedArchive && entry.status === 'archived' && entry.archiveReason === ARCHIVE_REASON
  return isStillItsDoing
    ? reviseEntry(write, reversed, ACTIVE, { action: 'restored', reason })
    : reversed
}

/** Feedback that was given before a merge still counts as given. */
async function withMergedIds(id: string): Promise<string[]> {
  const merged = await db().entry.findMany({
    where: { successorId: id, status: 'merged' },
    select: { id: true },
  })
  const ids = [id]
  for (const entry of merged) ids.push(...(await withMergedIds(entry.id)))
  return ids
}
