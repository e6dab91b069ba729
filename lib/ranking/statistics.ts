import { bodyCount, tagCount, titleCount, type Field, type TermCounts } from './term-counts'
import { forEachPosting, type Term, type TextIndex } from './text-index'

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

/** Figures that depend on the whole index, with one value for each slot. */
export interface Statistics {
  revision: number
  fieldScale: Record<Field, Float64Array>
  /** The length of the document's TF-IDF vector. */
  norm: Float64Array
}

const cache = new WeakMap<TextIndex<unknown>, Statistics>()

export function statisticsOf(index: TextIndex<unknown>): Statistics {
  const cached = cache.get(index)
  const revision = index.revision + (index.options.background?.revision ?? 0)
  if (cached?.revision === revision) return cached
  const scalesOf = (field: Field): Float64Array =>
    Float64Array.from(index.slots, (document) =>
      document ? fieldScale(index, field, document.lengths[field]) : 0,
    )
  const statistics = {
    revision,
    fieldScale: { title: scalesOf('title'), tags: scalesOf('tags'), body: scalesOf('body') },
    norm: normsOf(index),
  }
  cache.set(index, statistics)
  return statistics
}

/** Inverse document frequency. */
export function rarity(
  index: TextIndex<unknown>,
  term: Pick<Term, 'text' | 'documentCount' | 'isCommon'>,
): number {
  const { background } = index.options
  const documents = index.size + (background?.size ?? 0)
  const count = term.documentCount + (background?.term(term.text)?.documentCount ?? 0)
  // A few issues may share a word by their subject. What many share is a template's wording.
  const trackerCount = background ? count - term.documentCount : count
  const seenShare = Math.max(trackerCount - 4, 0) / Math.max((background ?? index).size, 1)
  const priorShare = Math.max(seenShare, term.isCommon ? PRIOR_COMMON_SHARE : 0)
  return Math.log((documents + PRIOR_DOCUMENTS + 1) / (count + PRIOR_DOCUMENTS * priorShare + 0.5))
}

/** What one occurrence is worth in a field of this length. */
export function fieldScale(index: TextIndex<unknown>, field: Field, length: number): number {
  const penalty = LENGTH_PENALTY[field]
  const relativeLength = Math.max(length, 1) / index.averageLength(field)
  return FIELD_WEIGHT[field] / (1 - penalty + penalty * relativeLength)
}

/** BM25F's term frequency: the occurrences in each field, weighted and scaled by length. */
export function weightedFrequency(
  { fieldScale: scale }: Statistics,
  slot: number,
  counts: TermCounts,
): number {
  return (
    titleCount(counts) * scale.title[slot]! +
    tagCount(counts) * scale.tags[slot]! +
    bodyCount(counts) * scale.body[slot]!
  )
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

function normsOf(index: TextIndex<unknown>): Float64Array {
  const squares = new Float64Array(index.slots.length)
  for (const term of index.words.values()) {
    const termRarity = rarity(index, term)
    forEachPosting(term.postings, (slot, counts) => {
      squares[slot]! += (prominence(counts) * termRarity) ** 2
    })
  }
  return squares.map(Math.sqrt)
}
