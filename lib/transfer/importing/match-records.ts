import { hashOf } from '@/lib/core/hash'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { oneLine } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { marksSchema } from '@/lib/db/records/source'
import type { SourceRecordRow } from '@/lib/db/rows'
import type { Place, ProblemLog } from '@/lib/formats/format'
import {
  agreements,
  areVersions,
  isFromEarlierReading,
  SAME_RECORD_TESTS,
  type Comparable,
} from './same-record'

/** A record on its way in. */
export interface IncomingRecord<Value> extends Comparable {
  value: Value
  place: Place
  format: string
  identity: string
  sourceId: string | null
  /** The origins of other files with its store's name, whose records it is none of. */
  otherOrigins?: Set<string>
}

/** What Cairn remembers of a record from its last import. */
export interface KnownRecord extends Comparable {
  id: string
  /** The entry or issue that it became; null while it waits for review, and once it is purged. */
  targetId: string | null
  proposalId: string | null
  importedAt: Date
}

/** By identity. */
export type KnownRecords = Map<string, KnownRecord[]>

type Pairing =
  | { status: 'new'; recordId: string }
  /** A record whose identity has changed takes the id that a new one would have had. */
  | { status: 'unchanged' | 'changed'; known: KnownRecord; newRecordId?: string }
  /** By another version in this import, or by a `newer` one that was imported before. */
  | { status: 'superseded'; newer?: KnownRecord }

export type Match<Value> = IncomingRecord<Value> & Pairing
export type NewMatch<Value> = Extract<Match<Value>, { status: 'new' }>
export type KnownMatch<Value> = Extract<Match<Value>, { known: KnownRecord }>

type Warn = ProblemLog['warn']

export function identityOf(
  type: 'entry' | 'issue',
  format: string,
  sourceId: string | null,
  title: string,
): string {
  return hashOf([type, format, sourceId, sourceId === null ? oneLine(title).toLowerCase() : ''])
}

/** Pairs each incoming record with the record that it was last time, if it was one. */
export async function matchRecords<Value>(
  projectId: string | null,
  incomingRecords: IncomingRecord<Value>[],
  warn: Warn,
): Promise<Match<Value>[]> {
  return pairRecords(projectId, incomingRecords, await loadKnown(projectId, incomingRecords), warn)
}

export function pairRecords<Value>(
  projectId: string | null,
  incomingRecords: IncomingRecord<Value>[],
  knownByIdentity: KnownRecords,
  warn: Warn,
): Match<Value>[] {
  const pairings = new Map<IncomingRecord<Value>, Pairing>()

  for (const [identity, group] of groupBy(incomingRecords, (incoming) => incoming.identity)) {
    const known = knownByIdentity.get(identity) ?? []
    const unclaimed = new Set(known)
    const unmatched = new Set(latestVersions(group, warn))

    for (const isSame of SAME_RECORD_TESTS) {
      for (const incoming of unmatched) {
        const record = [...unclaimed].find(
          (candidate) => !isOfAnotherFile(incoming, candidate) && isSame(incoming, candidate),
        )
        if (!record) continue
        unclaimed.delete(record)
        unmatched.delete(incoming)
        pairings.set(incoming, compare(incoming, record, warn))
      }
    }
    for (const [at, incoming] of [...unmatched].entries()) {
      // Two imports that run at once choose the same id, so only one of them creates the record.
      pairings.set(incoming, {
        status: 'new',
        recordId: hashOf([projectId, identity, known.length + at]),
      })
    }
  }
  return incomingRecords.map((incoming) => ({
    ...incoming,
    ...(pairings.get(incoming) ?? { status: 'superseded' }),
  }))
}

function isOfAnotherFile(
  { store, otherOrigins }: IncomingRecord<unknown>,
  known: KnownRecord,
): boolean {
  return known.store === store && Boolean(otherOrigins?.has(known.marks.origin))
}

/** An earlier release served guesses, and misread the status of many a decision record. */
function needsAnotherLook({ format, marks }: IncomingRecord<unknown>, known: KnownRecord): boolean {
  return isFromEarlierReading(known.marks) && (format === 'adr' || Boolean(marks.held))
}

function compare(incoming: IncomingRecord<unknown>, known: KnownRecord, warn: Warn): Pairing {
  const { marks, place, sourceId } = incoming
  if (marks.whole === known.marks.whole && !needsAnotherLook(incoming, known))
    return { status: 'unchanged', known }
  if (marks.updatedAt && Number(marks.updatedAt) < Number(known.marks.updatedAt)) {
    warn(place, 'A newer version of this record was imported before, so it was skipped.')
    return { status: 'superseded', newer: known }
  }
  if (agreements(incoming, known) === 0) {
    warn(
      place,
      `Only the id ${sourceId} ties this to the record that it replaces. If it is another record, give it another id or file name.`,
    )
  }
  return { status: 'changed', known }
}

/** Of several versions of one record, the one changed last is imported; on a tie, the later line. */
function latestVersions<Value>(
  group: IncomingRecord<Value>[],
  warn: Warn,
): IncomingRecord<Value>[] {
  const kept: IncomingRecord<Value>[] = []
  for (const incoming of group) {
    const at = kept.findIndex((other) => areVersions(incoming, other, incoming.sourceId !== null))
    const earlier = kept[at]
    if (!earlier) {
      kept.push(incoming)
      continue
    }
    const lead = Number(incoming.marks.updatedAt) - Number(earlier.marks.updatedAt)
    const isEdit =
      earlier.place.file === incoming.place.file && earlier.marks.whole !== incoming.marks.whole
    const [winner, loser] =
      lead > 0 || (lead === 0 && isEdit) ? [incoming, earlier] : [earlier, incoming]
    kept[at] = winner
    const { file, line } = winner.place
    const where = file === loser.place.file ? `line ${line}` : `${file}, line ${line}`
    warn(loser.place, `This record is also at ${where}, which was imported in its place.`)
  }
  return kept
}

export async function loadKnown(
  projectId: string | null,
  incomingRecords: IncomingRecord<unknown>[],
): Promise<KnownRecords> {
  if (projectId === null) return new Map()
  const identities = unique(incomingRecords.map(({ identity }) => identity))
  const known: (KnownRecord & { identity: string })[] = []
  for (const batch of inBatches(identities, 5000)) {
    const rows = await db().sourceRecord.findMany({
      where: { projectId, identity: { in: batch } },
      omit: { original: true, attachments: true },
      orderBy: [{ importedAt: 'asc' }, { id: 'asc' }],
    })
    for (const row of rows) known.push({ ...toKnown(row), identity: row.identity })
  }
  return groupBy(known, ({ identity }) => identity)
}

export function toKnown(row: Omit<SourceRecordRow, 'original' | 'attachments'>): KnownRecord {
  const { id, store, marks, entryId, issueId, proposalId, importedAt } = row
  return {
    id,
    store,
    marks: marksSchema.parse(marks),
    targetId: entryId ?? issueId,
    proposalId,
    importedAt,
  }
}

/** The stored record that an incoming record stands for, even if it is an older copy of it. */
export function knownOf(match: Match<unknown>): KnownRecord | undefined {
  if ('known' in match) return match.known
  return match.status === 'superseded' ? match.newer : undefined
}
