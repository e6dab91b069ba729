import { hashOf } from '@/lib/core/hash'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { oneLine } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import type { Place, ProblemLog } from '@/lib/formats/format'

/** `whole` covers everything in the record; the rest let its parts be compared. */
export type FieldHashes = Record<string, string> & {
  whole: string
  title: string
  createdAt: string
  body: string
}

/** A record on its way in. */
export interface Arrival<Value> {
  value: Value
  place: Place
  format: string
  store: string
  identity: string
  sourceId: string | null
  updatedAt: Date | null
  hashes: FieldHashes
}

/** What Cairn remembers of a record from its last import. */
export interface Known {
  id: string
  store: string
  hashes: FieldHashes
  /** The entry or issue that it became; null once that is purged. */
  targetId: string | null
}

export type Match<Value> = Arrival<Value> &
  ({ status: 'new'; recordId: string } | { status: 'known'; known: Known } | { status: 'repeated' })

const NO_DATE = hashOf(null)

export function identityOf(
  type: 'entry' | 'issue',
  format: string,
  sourceId: string | null,
  title: string,
): string {
  return hashOf([type, format, sourceId, sourceId === null ? oneLine(title).toLowerCase() : ''])
}

/**
 * Pairs each arrival with the record that it was last time. A record is its format, store and
 * source id, with two allowances for real files. One id can be used for two records: they are told
 * apart when both title and date differ. And a store can be reached by another path: its records
 * are recognised when both agree.
 */
export async function matchRecords<Value>(
  projectId: string | null,
  arrivals: Arrival<Value>[],
  warn: ProblemLog['warn'],
): Promise<Match<Value>[]> {
  const knownByIdentity = await loadKnown(
    projectId,
    unique(arrivals.map(({ identity }) => identity)),
  )
  const matches = new Map<Arrival<Value>, Match<Value>>()

  for (const [identity, group] of groupBy(arrivals, (arrival) => arrival.identity)) {
    const known = knownByIdentity.get(identity) ?? []
    const unclaimed = new Set(known)
    const distinct = withoutRepeats(group, warn)

    for (const isSame of TESTS_BY_CERTAINTY) {
      for (const arrival of distinct.filter((candidate) => !matches.has(candidate))) {
        const record = [...unclaimed].find((candidate) => isSame(arrival, candidate))
        if (!record) continue
        unclaimed.delete(record)
        matches.set(arrival, { ...arrival, status: 'known', known: record })
      }
    }
    for (const [at, arrival] of distinct.filter((candidate) => !matches.has(candidate)).entries()) {
      // Two imports that run at once choose the same id, so only one of them creates the record.
      const recordId = hashOf([projectId, identity, known.length + at])
      matches.set(arrival, { ...arrival, status: 'new', recordId })
    }
  }
  return arrivals.map((arrival) => matches.get(arrival) ?? { ...arrival, status: 'repeated' })
}

type Comparable = Pick<Known, 'store' | 'hashes'>

const TESTS_BY_CERTAINTY: ((a: Comparable, b: Comparable) => boolean)[] = [
  (a, b) => a.store === b.store && a.hashes.whole === b.hashes.whole,
  (a, b) => a.store === b.store && a.hashes.title === b.hashes.title,
  (a, b) => a.store === b.store && a.hashes.createdAt === b.hashes.createdAt,
  isCopy,
]

function isCopy({ hashes: a }: Comparable, { hashes: b }: Comparable): boolean {
  return (
    a.title === b.title &&
    a.createdAt === b.createdAt &&
    (a.createdAt !== NO_DATE || a.body === b.body)
  )
}

/** Of several versions of one record, the one changed last is imported; on a tie, the later line. */
function withoutRepeats<Value>(
  group: Arrival<Value>[],
  warn: ProblemLog['warn'],
): Arrival<Value>[] {
  const kept: Arrival<Value>[] = []
  for (const arrival of group) {
    const at = kept.findIndex((other) => isVersionOf(arrival, other))
    const earlier = kept[at]
    if (!earlier) {
      kept.push(arrival)
      continue
    }
    const age = Number(earlier.updatedAt) - Number(arrival.updatedAt)
    const isEdit =
      earlier.place.file === arrival.place.file && earlier.hashes.whole !== arrival.hashes.whole
    const [winner, loser] =
      age < 0 || (age === 0 && isEdit) ? [arrival, earlier] : [earlier, arrival]
    kept[at] = winner
    const { file, line } = winner.place
    const where = file === loser.place.file ? `line ${line}` : `${file}, line ${line}`
    warn(loser.place, `This record is also at ${where}, which was imported in its place.`)
  }
  return kept
}

function isVersionOf<Value>(a: Arrival<Value>, b: Arrival<Value>): boolean {
  if (a.sourceId === null)
    return a.hashes.body === b.hashes.body && a.hashes.createdAt === b.hashes.createdAt
  return isCopy(a, b)
}

async function loadKnown(
  projectId: string | null,
  identities: string[],
): Promise<Map<string, Known[]>> {
  const known: (Known & { identity: string })[] = []
  if (projectId === null) return new Map()
  for (const batch of inBatches(identities, 5000)) {
    const rows = await db().sourceRecord.findMany({
      where: { projectId, identity: { in: batch } },
      omit: { original: true },
      orderBy: [{ importedAt: 'asc' }, { id: 'asc' }],
    })
    for (const { id, identity, store, fieldHashes, entryId, issueId } of rows) {
      known.push({
        id,
        identity,
        store,
        hashes: fieldHashes as FieldHashes,
        targetId: entryId ?? issueId,
      })
    }
  }
  return groupBy(known, ({ identity }) => identity)
}
