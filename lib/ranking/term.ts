import { isCommon } from './analyse'
import type { TermCounts } from './term-counts'

/** Pairs of a document's slot and its counts, in slot order. Slots may have been vacated. */
export type Postings = Int32Array

const POOL_LENGTH = 16_384
const LONGEST_POOLED = 128

let pool = new Int32Array(POOL_LENGTH)
let pooled = 0

/**
 * A word and the documents that have it. Most words are rare, and an array apiece would take several
 * times the memory of what it holds, so short lists share arrays. Written places are never reused,
 * which keeps a ranking valid while the index changes under it.
 */
export class Term {
  readonly isCommon: boolean
  /** Kept by the index, which notes when it last counted. */
  documentCount = 0
  countedAt = 0

  private block = pool
  private start = 0
  private length = 0

  constructor(readonly text: string) {
    this.isCommon = isCommon(text)
  }

  get postings(): Postings {
    return this.block.subarray(this.start, this.start + this.length)
  }

  add(slot: number, counts: TermCounts): void {
    const isFull = (this.length & (this.length - 1)) === 0
    if (isFull) this.grow(Math.max(2 * this.length, 2))
    this.block[this.start + this.length] = slot
    this.block[this.start + this.length + 1] = counts
    this.length += 2
    this.documentCount += 1
  }

  private grow(capacity: number): void {
    const written = this.postings
    if (capacity > LONGEST_POOLED) {
      this.block = new Int32Array(capacity)
      this.start = 0
    } else {
      if (pooled + capacity > POOL_LENGTH) {
        pool = new Int32Array(POOL_LENGTH)
        pooled = 0
      }
      this.block = pool
      this.start = pooled
      pooled += capacity
    }
    this.block.set(written, this.start)
  }
}

export function forEachPosting(
  postings: Postings,
  visit: (slot: number, counts: TermCounts) => void,
): void {
  for (let at = 0; at < postings.length; at += 2) visit(postings[at]!, postings[at + 1]!)
}

/** A term's counts in one document, by binary search; 0 when the document lacks it. */
export function countsAt(postings: Postings, slot: number): TermCounts {
  let low = 0
  let high = postings.length / 2
  while (low < high) {
    const middle = (low + high) >> 1
    if (postings[2 * middle]! < slot) low = middle + 1
    else high = middle
  }
  return postings[2 * low] === slot ? postings[2 * low + 1]! : 0
}

export function postingsAt(postings: Postings, slots: number[]): Postings {
  return Int32Array.from(slots.flatMap((slot) => [slot, countsAt(postings, slot)]))
}
