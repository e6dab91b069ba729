// The only code that writes entries, so that none is ever written without its history.
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { asJson, type Prisma } from '@/lib/db/rows'
import type { ArtifactFile, EntryProvenance } from '@/lib/formats/format'
import { driftLevelOf, driftNote } from '@/lib/model/anchor'
import { retentionOf, STARTING_CONFIDENCE } from '@/lib/model/confidence'
import type { Doubt } from '@/lib/model/doubt'
import { changedFields, isServed, pickContent, type EntryContent } from '@/lib/model/entry'
import type { LedgerEvent, RevisionAction, Snapshot } from '@/lib/model/stored-entry'
import type { Write } from '@/lib/projects/write-project'
import { weaknessOf } from '@/lib/ranking/quoting/guidance'
import { allocateNumbers } from './allocate-numbers'
import { deriveAgain, followText, type DerivedContent } from './derive-again'

export interface Cause {
  action: RevisionAction
  reason: string
  mergeId?: string
  proposalId?: string
}

type Lifecycle = Pick<
  Entry,
  'status' | 'archiveCause' | 'archiveReason' | 'archivedAt' | 'successorId'
>
type Origin = EntryProvenance & Pick<Entry, 'derived' | 'sourceFormat' | 'sourceId'>

/** What is known about an entry, as opposed to what it says. Changing it makes no revision. */
export type EntryMetadata = Pick<
  Entry,
  | 'doubts'
  | 'doubtedAt'
  | 'lastVerified'
  | 'baseCommit'
  | 'isChecked'
  | 'missingFiles'
  | 'hasMissingFiles'
  | 'drift'
  | 'collectionId'
>

export type EntryChanges = Partial<
  EntryContent & Lifecycle & Origin & EntryMetadata & Pick<Entry, 'createdAt'>
>

/** `number` is a wish, granted if it is free. */
export type NewEntry = EntryContent &
  EntryChanges &
  Partial<Pick<Entry, 'number' | 'confidence' | 'timesApplied' | 'updatedAt'>>

export const ACTIVE = {
  status: 'active',
  archiveCause: null,
  archiveReason: null,
  archivedAt: null,
  successorId: null,
} as const

export async function insertEntries(
  write: Write,
  drafts: NewEntry[],
  cause: Cause,
): Promise<Entry[]> {
  const { projectId, authorship } = write
  const numbers = await allocateNumbers(
    write,
    drafts.map(({ number }) => number),
  )
  const collection = await db().collection.findFirstOrThrow({
    where: { projectId, isDefault: true },
  })

  const data = (await write.redactLong(drafts)).map((draft, at) => {
    const { confidence = STARTING_CONFIDENCE, timesApplied = 0, createdAt = write.now } = draft
    return {
      ...draft,
      projectId,
      collectionId: draft.collectionId ?? collection.id,
      number: numbers[at]!,
      version: 1,
      changedAt: write.change,
      derived: draft.derived ?? [],
      weakGuidance: weaknessOf(draft),
      missingFiles: [],
      drift: [],
      ...doubtColumns(write, draft.doubts ?? []),
      confidence,
      timesApplied,
      retention: retentionOf({ confidence, timesApplied }),
      createdAt,
      updatedAt: draft.updatedAt ?? createdAt,
    }
  })
  const rows = await db().entry.createManyAndReturn({ data })
  const rowsByNumber = new Map(rows.map((row) => [row.number, row]))
  const entries = numbers.map((number) => toEntry(rowsByNumber.get(number)!))

  await db().entryKeyword.createMany({ data: entries.flatMap(keywordRows) })
  await db().revision.createMany({ data: entries.map((entry) => revisionRow(write, entry, cause)) })
  await db().confidenceEvent.createMany({
    data: entries.map((entry) => ({
      entryId: entry.id,
      position: 1,
      event: cause.action === 'imported' ? 'imported' : 'created',
      after: entry.confidence,
      usesAdded: entry.timesApplied,
      reason: write.redact(cause.reason),
      ...authorship,
    })),
  })
  write.emit({ type: 'entries.added', entryIds: entries.map(({ id }) => id) })
  return entries
}

export async function reviseEntry(
  write: Write,
  before: Entry,
  given: EntryChanges,
  cause: Cause,
): Promise<Entry> {
  const redacted = await write.redactLong(given)
  const changes = { ...redacted, ...(await followingText(before, redacted)) }
  const changed = changedFields(before, { ...before, ...changes })
  const entry = await updateRow(write, before, {
    // New conditions are measured from the next check, but an edit must not clear a doubt.
    ...(changed.includes('conditions') && before.validity === 'valid' && { baseCommit: null }),
    ...changes,
    weakGuidance: weaknessOf({ ...before, ...changes }),
    version: before.version + 1,
    // Nobody changed an entry whose fields were only derived again.
    updatedAt: cause.action === 'derived' ? before.updatedAt : write.now,
  })
  if (changed.includes('keywords')) {
    await db().entryKeyword.deleteMany({ where: { entryId: entry.id } })
    await db().entryKeyword.createMany({ data: keywordRows(entry) })
  }
  await db().revision.create({ data: revisionRow(write, entry, cause) })
  write.emit({ type: 'entry.revised', entry, version: entry.version })
  return entry
}

/** A caller that names the derived fields of an entry with no body has read its artifacts itself. */
async function followingText(before: Entry, changes: EntryChanges): Promise<DerivedContent | null> {
  const edited = { ...before, ...changes }
  if (changes.derived) return edited.body ? deriveAgain(edited, changes.derived, []) : null
  if (changedFields(before, edited).length === 0) return null
  const artifacts = await artifactsAsText(before.body ? edited : before)
  return followText(before, edited, { before: artifacts, after: artifacts })
}

/** The artifacts that an entry's fields are derived from: none, if it has a body. */
export async function artifactsAsText({ id, body, derived }: Entry): Promise<ArtifactFile[]> {
  if (body || derived.length === 0) return []
  const rows = await db().artifact.findMany({ where: { entryId: id, removedIn: null } })
  return rows.map(({ path, content }) => ({ path, bytes: content }))
}

export function setMetadata(
  write: Write,
  before: Entry,
  changes: Partial<EntryMetadata>,
): Promise<Entry> {
  return updateRow(write, before, write.redact(changes))
}

interface ConfidenceChange {
  event: LedgerEvent
  after: number
  usesAdded?: number
  reason?: string
  occasion?: string
  causedArchive?: boolean
}

/** The only way in which confidence and uses change: together with a row of the ledger. */
export async function appendToLedger(
  write: Write,
  before: Entry,
  movement: ConfidenceChange,
): Promise<Entry> {
  const { usesAdded = 0, reason = '', ...rest } = write.redact(movement)
  const position = (await db().confidenceEvent.count({ where: { entryId: before.id } })) + 1
  await db().confidenceEvent.create({
    data: {
      ...rest,
      entryId: before.id,
      position,
      before: before.confidence,
      usesAdded,
      reason,
      ...write.authorship,
    },
  })
  const trust = { confidence: movement.after, timesApplied: before.timesApplied + usesAdded }
  return updateRow(write, before, { ...trust, retention: retentionOf(trust) })
}

async function updateRow(
  write: Write,
  before: Entry,
  {
    doubts,
    drift,
    ...changes
  }: EntryChanges &
    Partial<
      Pick<
        Entry,
        'version' | 'updatedAt' | 'weakGuidance' | 'confidence' | 'timesApplied' | 'retention'
      >
    >,
): Promise<Entry> {
  const doubted = doubts && doubtColumns(write, doubts, before.doubtedAt)
  const drifted = drift && { drift: asJson(drift), driftLevel: driftLevelOf(drift) }
  const entry = toEntry(
    await db().entry.update({
      where: { id: before.id },
      data: { ...doubted, ...drifted, ...changes, changedAt: write.change },
    }),
  )
  // An entry with no body is quoted from its artifacts, which only its version tells of.
  const mayQuoteAnew =
    (entry.body === '' && entry.version !== before.version) ||
    driftNote(entry.drift) !== driftNote(before.drift)
  if (!isServed(entry) || mayQuoteAnew || changedFields(before, entry).length > 0) {
    await db().publication.updateMany({
      where: { outdatedAt: null, entries: { some: { entryId: entry.id } } },
      data: { outdatedAt: write.now },
    })
  }
  return entry
}

/** The doubts, and the columns that follow from them. */
function doubtColumns(
  write: Write,
  doubts: Doubt[],
  since: Date | null = null,
): Pick<Prisma.EntryCreateManyInput, 'doubts' | 'validity' | 'doubtedAt'> {
  return doubts.length > 0
    ? { doubts: asJson(doubts), validity: 'unverified', doubtedAt: since ?? write.now }
    : { doubts: [], validity: 'valid', doubtedAt: null }
}

function keywordRows(entry: Entry): Prisma.EntryKeywordCreateManyInput[] {
  const keywords = unique(entry.keywords.map((keyword) => keyword.toLowerCase()))
  return keywords.map((keyword) => ({ entryId: entry.id, keyword }))
}

function revisionRow(write: Write, entry: Entry, cause: Cause): Prisma.RevisionCreateManyInput {
  const { status, archiveReason, derived } = entry
  const snapshot: Snapshot = { ...pickContent(entry), status, archiveReason, derived }
  return {
    entryId: entry.id,
    version: entry.version,
    snapshot: asJson(snapshot),
    ...write.redact(cause),
    ...write.authorship,
  }
}
