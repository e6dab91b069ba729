import type { Term } from './term'
import {
  bodyCount,
  FIELDS,
  isOnlyInBody,
  tagCount,
  titleCount,
  type Field,
  type TermCounts,
} from './term-counts'
import type { TextIndex } from './text-index'

const FIELD_WEIGHT: Record<Field, number> = { title: 3, tags: 2, body: 1 }
/** BM25's b: how much a field's length is held against it. */
const LENGTH_PENALTY: Record<Field, number> = { title: 0.5, tags: 0.5, body: 1 }
const K1 = 2

/**
 * Rarity is counted as if the index also held this many ordinary documents, in which common words
 * are frequent. That steadies it in a library of ten, and fades in one of thousands.
 */
const PRIOR_DOCUMENTS = 30
const PRIOR_COMMON_SHARE = 0.6

/** What each slot's score needs of its lengths, side by side so that one read fetches them all. */
export type Statistics = Float32Array
const STRIDE = 4
const TITLE_SHARE = 3

const cache = new WeakMap<TextIndex, { revision: number; statistics: Statistics }>()

export function statisticsOf(index: TextIndex): Statistics {
  const cached = cache.get(index)
  if (cached?.revision === index.revision) return cached.statistics
  const statistics = new Float32Array(STRIDE * index.slots.length)
  for (const [place, field] of FIELDS.entries()) {
    const average = index.averageLength(field)
    const lengths = index.lengths[field]
    const weight = FIELD_WEIGHT[field]
    const penalty = LENGTH_PENALTY[field]
    for (let slot = 0; slot < lengths.length; slot += 1)
      statistics[STRIDE * slot + place] = scale(weight, penalty, lengths[slot]! / average || 1)
  }
  index.lengths.title.forEach((length, slot) => {
    statistics[STRIDE * slot + TITLE_SHARE] = 1 / (length + 1)
  })
  cache.set(index, { revision: index.revision, statistics })
  return statistics
}

/** Inverse document frequency. */
export function rarity(
  index: TextIndex,
  term: Pick<Term, 'text' | 'documentCount' | 'isCommon'>,
): number {
  const { background } = index
  const documents = index.size + (background?.size ?? 0)
  const count = term.documentCount + (background?.term(term.text)?.documentCount ?? 0)
  // A few issues may share a word by their subject. What many share is a template's wording.
  const trackerCount = background ? count - term.documentCount : count
  const seenShare = Math.max(trackerCount - 4, 0) / Math.max((background ?? index).size, 1)
  const priorShare = Math.max(seenShare, term.isCommon ? PRIOR_COMMON_SHARE : 0)
  return Math.log((documents + PRIOR_DOCUMENTS + 1) / (count + PRIOR_DOCUMENTS * priorShare + 0.5))
}

/** The rarity of a word that only one document has, near enough. */
export function greatestRarity(index: TextIndex): number {
  return Math.log(index.size + (index.background?.size ?? 0) + PRIOR_DOCUMENTS)
}

/** What one occurrence is worth in a field that is so many times as long as the average. */
export function fieldScale(field: Field, relativeLength: number): number {
  return scale(FIELD_WEIGHT[field], LENGTH_PENALTY[field], relativeLength)
}

function scale(weight: number, penalty: number, relativeLength: number): number {
  return weight / (1 - penalty + penalty * relativeLength)
}

/** BM25F's term frequency: the occurrences in each field, weighted and scaled by length. */
export function weightedFrequency(
  statistics: Statistics,
  slot: number,
  counts: TermCounts,
): number {
  const at = STRIDE * slot
  const inBody = bodyCount(counts) * statistics[at + 2]!
  if (isOnlyInBody(counts)) return inBody
  return titleCount(counts) * statistics[at]! + tagCount(counts) * statistics[at + 1]! + inBody
}

/** How much of a document's title one word is, if it is in the title. */
export function titleShare(statistics: Statistics, slot: number, counts: TermCounts): number {
  return titleCount(counts) > 0 ? statistics[STRIDE * slot + TITLE_SHARE]! : 0
}

/** Between 0 and 1: each further occurrence adds less. */
export function saturate(frequency: number): number {
  return frequency / (K1 + frequency)
}

/** How much a text dwells on a term: 3 for its title, 2 for its tags, 1 + ln(count) for its body. */
export function prominence(counts: TermCounts): number {
  const inBody = bodyCount(counts)
  return (
    (titleCount(counts) > 0 ? FIELD_WEIGHT.title : 0) +
    (tagCount(counts) > 0 ? FIELD_WEIGHT.tags : 0) +
    (inBody > 1 ? 1 + Math.log(inBody) : inBody)
  )
}
