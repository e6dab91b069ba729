// The only code that writes entries, so that none is ever written without its history.
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { asJson, type Prisma } from '@/lib/db/rows'
import type { EntryProvenance } from '@/lib/formats/format'
import type { Write } from '@/lib/projects/write-project'
import { retentionOf, STARTING_CONFIDENCE } from '@/lib/trust/confidence'
import { changedFields, pickContent, type EntryContent, type EntryStatus } from './entry-model'
import { toEntry, type Entry } from './stored-entry'

export type RevisionAction =
  'created' | 'imported' | 'edited' | 'archived' | 'restored' | 'reverted'

export interface Snapshot extends EntryContent {
  status: EntryStatus
  archiveReason: string | null
}

interface Cause {
  action: RevisionAction
  reason: string
}

type Lifecycle = Pick<Entry, 'status' | 'archiveReason' | 'archivedAt' | 'successorId'>
type Origin = EntryProvenance & Pick<Entry, 'derived' | 'sourceFormat' | 'sourceId'>

export type EntryChanges = Partial<EntryContent & Lifecycle & Origin>

/** `number` is a wish, granted if it is free. */
export type NewEntry = EntryContent &
  EntryChanges &
  Partial<Pick<Entry, 'number' | 'confidence' | 'timesApplied' | 'createdAt' | 'updatedAt'>>

export async function insertEntries(
  write: Write,
  drafts: NewEntry[],
  cause: Cause,
): Promise<Entry[]> {
  const { projectId, signature } = write
  const numbers = await allocateNumbers(write, drafts)
  const collection = await db().collection.findFirstOrThrow({
    where: { projectId, isDefault: true },
  })

  const data = drafts.map((draft, at) => {
    const { confidence = STARTING_CONFIDENCE, timesApplied = 0, createdAt = write.now } = draft
    return {
      ...draft,
      projectId,
      collectionId: collection.id,
      number: numbers[at]!,
      version: 1,
      changedAt: write.change,
      derived: draft.derived ?? [],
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
      event: cause.action,
      after: entry.confidence,
      usesAdded: entry.timesApplied,
      reason: cause.reason,
      ...signature,
    })),
  })
  return entries
}

export async function reviseEntry(
  write: Write,
  before: Entry,
  changes: EntryChanges,
  cause: Cause,
): Promise<Entry> {
  const changed = changedFields(before, { ...before, ...changes })
  const row = await db().entry.update({
    where: { id: before.id },
    data: {
      // A field that someone has rewritten is no longer derived.
      derived: before.derived.filter((field) => !changed.includes(field)),
      ...changes,
      version: before.version + 1,
      changedAt: write.change,
      updatedAt: write.now,
    },
  })
  const entry = toEntry(row)
  if (changed.includes('keywords')) {
    await db().entryKeyword.deleteMany({ where: { entryId: entry.id } })
    await db().entryKeyword.createMany({ data: keywordRows(entry) })
  }
  await db().revision.create({ data: revisionRow(write, entry, cause) })
  await db().publication.updateMany({
    where: { outdatedAt: null, entries: { some: { entryId: entry.id } } },
    data: { outdatedAt: write.now },
  })
  return entry
}

async function allocateNumbers({ projectId }: Write, drafts: NewEntry[]): Promise<number[]> {
  const wishes = drafts.flatMap(({ number }) => number ?? [])
  const inUse = await db().entry.findMany({
    where: { projectId, number: { in: wishes } },
    select: { number: true },
  })
  const taken = new Set(inUse.map(({ number }) => number))
  const granted = drafts.map(({ number }) => {
    if (number === undefined || taken.has(number)) return undefined
    taken.add(number)
    return number
  })

  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } })
  let last = Math.max(project.lastEntryNumber, ...taken)
  const numbers = granted.map((number) => number ?? (last += 1))
  await db().project.update({ where: { id: projectId }, data: { lastEntryNumber: last } })
  return numbers
}

function keywordRows(entry: Entry): Prisma.EntryKeywordCreateManyInput[] {
  const keywords = unique(entry.keywords.map((keyword) => keyword.toLowerCase()))
  return keywords.map((keyword) => ({ entryId: entry.id, keyword }))
}

function revisionRow(write: Write, entry: Entry, cause: Cause): Prisma.RevisionCreateManyInput {
  const { status, archiveReason } = entry
  const snapshot: Snapshot = { ...pickContent(entry), status, archiveReason }
  return {
    entryId: entry.id,
    version: entry.version,
    snapshot: asJson(snapshot),
    ...cause,
    ...write.signature,
  }
}
