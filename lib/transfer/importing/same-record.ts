import { hashOf } from '@/lib/core/hash'
import type { Marks } from '@/lib/db/records/source'
import { fieldMark } from '@/lib/formats/entry-state'

export interface Comparable {
  format?: string
  store: string
  marks: Marks
}

type Test = (a: Comparable, b: Comparable) => boolean

/** Kept with each record. Those without it are from before statuses and guesses were told apart. */
export const READING = '2'

export function isFromEarlierReading(marks: Marks): boolean {
  return marks.reading === undefined
}

/** Empty for an absent value, which therefore agrees with nothing. */
export function markOf(value: string | Date | null): string {
  return value ? hashOf(value) : ''
}

const agree = (a: Comparable, b: Comparable, mark: keyof Marks): boolean =>
  a.marks[mark] !== '' && a.marks[mark] === b.marks[mark]

/** An earlier release read a decision record's title, date and guidance otherwise, and moved it. */
function isSameDocument(incoming: Comparable, known: Comparable): boolean {
  if (incoming.format !== 'adr' || !isFromEarlierReading(known.marks)) return false
  const isSameFile = agree(incoming, known, 'origin') && agree(incoming, known, fieldMark('source'))
  return isSameFile || (incoming.marks.body !== '' && agree(incoming, known, fieldMark('body')))
}

export function agreements(a: Comparable, b: Comparable): number {
  const count = ['title', 'body', 'createdAt'].filter((mark) => agree(a, b, mark)).length
  return count + (isSameDocument(a, b) ? 2 : 0)
}

const isUnchanged: Test = (a, b) => a.store === b.store && agree(a, b, 'whole')
const isEdited: Test = (a, b) => a.store === b.store && agreements(a, b) > 0
const keepsItsTitle: Test = (a, b) => a.store === b.store && agree(a, b, 'title')
const isInSameFile: Test = (a, b) => a.store === b.store && agree(a, b, 'origin')
const isCopy: Test = (a, b) => agree(a, b, 'whole') || agreements(a, b) >= 2

/**
 * Whether an incoming record is a known record with the same format and id, surest test first. The id
 * alone is not enough: two repositories can both have an issue 1 in an issues.jsonl, Conductor
 * reuses error ids, and one store can be reached by several paths.
 */
export const SAME_RECORD_TESTS: Test[] = [
  isUnchanged,
  keepsItsTitle,
  isEdited,
  isInSameFile,
  isCopy,
]

/** Whether two incoming records of one import, with the same format and id, are versions of one record. */
export function areVersions(a: Comparable, b: Comparable, hasId: boolean): boolean {
  if (!hasId) return a.marks.body === b.marks.body && a.marks.createdAt === b.marks.createdAt
  const isInOneLog = isInSameFile(a, b) && agree(a, b, 'createdAt') && a.marks.updatedAt !== ''
  return isCopy(a, b) || isInOneLog || (isInSameFile(a, b) && agree(a, b, 'title'))
}
