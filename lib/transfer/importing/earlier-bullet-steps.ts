import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { isForbidding } from '@/lib/formats/agent-notes/labels'
import { wordingOf } from '@/lib/formats/agent-notes/same-rules'
import { forbids, plain } from '@/lib/formats/agent-notes/sentences'
import type { Place } from '@/lib/formats/format'
import { reviseEntry, type EntryChanges } from '@/lib/knowledge/entries/write-entries'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { recordDecision } from '@/lib/knowledge/review/decide'
import { sentencesOf } from '@/lib/markdown/prose'
import type { Write } from '@/lib/projects/write-project'
import { applyEntryChange, changedEntryStep } from './changed-entry-step'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import { reportEntry, type CompletedEntry } from './incoming-entry'
import type { IncomingRecord, KnownMatch, KnownRecord } from './match-records'
import { rememberChange } from './source-records'

export interface EarlierBullet {
  known: KnownRecord
  text: string
  /** Of its file. */
  path: string
  isDecided: boolean
  /** It waits, and nobody has commented on it or snoozed it. */
  isUntouched: boolean
}

/** What has become of a bullet by the time of its step. */
interface Fate {
  entry: Entry | null
  waiting: Proposal | null
  isTouched: boolean
  isMerged: boolean
}

type Work = (write: Write) => Promise<unknown>

/** Today's records have `rule` in place of `text`. */
export const IS_EARLIER_BULLET = { original: { startsWith: '{"text":' } }
const CAUSE = { action: 'imported', reason: 'Its file forbids this' } as const
const NOTHING: Work = () => Promise.resolve()

/** A bullet that is one of today's rules. */
export function sameBulletStep(
  context: ImportContext,
  rule: IncomingRecord<CompletedEntry>,
  bullet: EarlierBullet,
): Step<Work> {
  const { known, text } = bullet
  const newRecordId = hashOf([known.id, rule.identity])
  const match: KnownMatch<CompletedEntry> = { ...rule, status: 'changed', known, newRecordId }
  const { content, original } = rule.value
  const isInverted = 'negatedBy' in original
  const remember: Work = (write) => rememberChange(write, match)

  return stepOf(async () => {
    const fate = await fateOf(bullet)
    if (!fate) {
      reportEntry(context, 'unchanged', match)
      return NOTHING
    }
    const { entry, waiting, isTouched, isMerged } = fate
    if (entry && isInverted && stillAdvises(entry, text)) {
      // An entry that the bullet was merged into has words of its own.
      const changes = isMerged ? withheld(entry) : corrected(entry, text, rule.value)
      const outcome = changes.doubts ? 'is withheld until someone verifies it' : 'now says so too'
      context.warn(rule.place, `${entry.key} advised what this file forbids. It ${outcome}.`)
      reportEntry(context, 'updated', match)
      return async (write) => [
        await reviseEntry(write, entry, changes, CAUSE),
        await remember(write),
      ]
    }
    if (waiting?.action === 'create' && (isInverted || !isTouched)) {
      const decision = { result: 'proposed-change', action: 'propose-anew', waiting } as const
      reportEntry(context, decision.result, match)
      return (write) => applyEntryChange(write, match, decision)
    }
    // A new title alone is not worth a reviewer's time, but a condition that was lost is.
    const saysMore = !wordingOf(text).includes(wordingOf(content.guidance))
    const isAsImported = entry && wordingOf(text).endsWith(wordingOf(entry.guidance))
    const hasChanged = wordingOf(text) !== wordingOf(String(original.rule))
    if (entry && known.targetId && saysMore && (isAsImported || hasChanged)) {
      const step = changedEntryStep(context, match)
      const decision = await step.decide()
      return (write) => step.apply(write, decision)
    }
    reportEntry(context, entry || waiting ? 'unchanged' : 'skipped', match)
    return remember
  })
}

/** A bullet that is no rule, or only a part of one. */
export function leftBulletStep(
  context: ImportContext,
  bullet: EarlierBullet,
  isInverted: boolean,
): Step<Work> {
  const { known, text, path } = bullet
  const place: Place = { file: path, line: 1 }
  return stepOf(async () => {
    const { entry, waiting, isTouched } = (await fateOf(bullet)) ?? {}
    if (waiting?.action === 'create' && (isInverted || !isTouched)) {
      return async (write) => {
        await recordDecision(write, waiting, {
          status: 'withdrawn',
          reason: 'It is no longer read as a rule',
        })
        await db().sourceRecord.delete({ where: { id: known.id } })
      }
    }
    if (!entry || !(isInverted || isForbidding(entry.category)) || !stillAdvises(entry, text))
      return NOTHING
    context.warn(
      place,
      `${entry.key} may advise what this file forbids. It is withheld until someone verifies it.`,
    )
    return async (write) => {
      await reviseEntry(write, entry, withheld(entry), CAUSE)
      // No longer an earlier bullet, so that verifying it settles the matter.
      const original = JSON.stringify({ rule: text })
      await db().sourceRecord.update({ where: { id: known.id }, data: { original } })
    }
  })
}

function stepOf(decide: () => Promise<Work>): Step<Work> {
  return { decide, apply: async (write, work) => void (await work(write)) }
}

/** Null if another import has corrected it meanwhile. */
async function fateOf({ known }: EarlierBullet): Promise<Fate | null> {
  const row = await db().sourceRecord.findUnique({
    where: { id: known.id, ...IS_EARLIER_BULLET },
    include: {
      entry: true,
      proposal: {
        include: { ...WITH_TARGETS, entry: true, _count: { select: { comments: true } } },
      },
    },
  })
  if (!row) return null
  const { proposal } = row
  // A proposal that was merged into an entry leaves its record with none.
  const entry = row.entry ?? (proposal?.status === 'approved' ? proposal.entry : null)
  return {
    entry: entry?.status === 'active' ? toEntry(entry) : null,
    isMerged: !row.entry,
    waiting: proposal?.status === 'waiting' ? toProposal(proposal) : null,
    isTouched: Boolean(
      proposal && (proposal.snoozedUntil !== null || proposal._count.comments > 0),
    ),
  }
}

/** Whether it has the bullet's own opening as a sentence, or forbids nothing by its words or its kind. */
function stillAdvises({ kind, title, guidance }: Entry, bullet: string): boolean {
  const sentences = guidance.split('\n').flatMap((line) => sentencesOf(plain(line)))
  const opening = wordingOf(sentencesOf(plain(bullet.split('\n')[0]!))[0] ?? '')
  const isBullet = (sentence: string): boolean =>
    wordingOf(sentence) === opening && !forbids(sentence)
  return (
    [title, ...sentences].some(isBullet) || (kind !== 'anti-pattern' && !sentences.some(forbids))
  )
}

/** Only what is still as it was imported is replaced. People's own words are for people to check. */
function corrected(entry: Entry, bullet: string, { content }: CompletedEntry): EntryChanges {
  const fields = (['title', 'summary', 'guidance'] as const).filter(
    (field) => entry.derived.includes(field) || wordingOf(bullet).includes(wordingOf(entry[field])),
  )
  const changes = {
    ...Object.fromEntries(fields.map((field) => [field, content[field]])),
    derived: entry.derived.filter((field) => !fields.some((each) => each === field)),
    kind: entry.kind === 'pattern' ? content.kind : entry.kind,
  }
  const isMended =
    fields.includes('guidance') || !stillAdvises({ ...entry, ...changes, kind: entry.kind }, bullet)
  return isMended ? changes : { ...changes, ...withheld(entry) }
}

function withheld({ doubts }: Entry): EntryChanges {
  const text =
    'Its file lists this among the things not to do, and an earlier import left that out.'
  return { doubts: [...doubts, { kind: 'imported', text }] }
}
