import { sum } from '@/lib/core/lists'
import { analyse, isCommon, type Token } from './analyse'
import type { ScorePart } from './explanation'
import { nearSpellings } from './near-spellings'
import { queryExcerpt } from './query-excerpt'
import { fieldScale, greatestRarity, prominence, rarity, saturate } from './statistics'
import { countsAt, type Postings, type Term } from './term'
import {
  bodyCount,
  FIELDS,
  tagCount,
  titleCount,
  withOccurrence,
  type Field,
  type TermCounts,
} from './term-counts'
import type { DocumentText, TextIndex } from './text-index'

const NEAR_SPELLING = { minLength: 6, weight: 0.5 }
/** Only a query's weightiest terms count. The rest cost time, and change recall by under 0.01. */
const MAX_TERMS = 50
const MAX_UNSHARED_TERMS = { usual: 25, inLibraryOfTen: 42 }
/** With this many different words, a query is pages of text. */
export const LONG_QUERY_TERMS = 250

export interface WeightedTerm {
  word: string
  term: string
  match: ScorePart['match']
  /** Whether sharing it is evidence of a shared subject. */
  isTelling: boolean
  isInTitle: boolean
  postings: Postings
  /** Multiplies a document's saturated frequency. It holds the division by `self`. */
  bm25Weight: number
  /** Multiplies the share of a document's title that the term is. */
  coverageWeight: number
}

interface QueryTerm extends Token {
  counts: TermCounts
}

interface Weighed {
  queryTerm: QueryTerm
  /** Absent when no document has it. It still counts towards `self`. */
  found: Term | undefined
  rarity: number
  weight: number
}

export function weighQuery(
  index: TextIndex,
  text: DocumentText,
  options: {
    matchNearSpellings: boolean
    titleCoverage: number
    ownKey?: string
    usualBodyLength?: number
  },
): { terms: WeightedTerm[]; distinctWords: number } {
  const queryTerms = countTerms(withoutTemplate(index, text))
  const ownSlot = index.named(options.ownKey ?? '')?.slot ?? -1
  const isShared = ({ found }: Weighed): boolean =>
    found !== undefined && (found.documentCount > 1 || countsAt(found.postings, ownSlot) === 0)
  const maxUnshared = placesForUnshared(queryTerms.length, index.size)
  let unshared = 0
  const weightiest = queryTerms
    .map((queryTerm) => weigh(index, queryTerm, index.term(queryTerm.term)))
    .sort((a, b) => b.weight - a.weight)
    .filter((term) => isShared(term) || (unshared += 1) <= maxUnshared)
    .slice(0, MAX_TERMS)
  const terms = options.matchNearSpellings
    ? weightiest.map((term) => (term.found ? term : respell(index, term)))
    : weightiest

  const strengthOf = strengthInQuery(index, terms, options.usualBodyLength)
  const self = sum(terms.map((term) => term.weight * strengthOf(term)))
  const coverageScale = options.titleCoverage / greatestRarity(index)
  const matched = terms.flatMap((weighed): WeightedTerm[] => {
    const { queryTerm, found, weight } = weighed
    if (!found) return []
    return [
      {
        word: queryTerm.word,
        term: found.text,
        match: found.text === queryTerm.term ? 'word' : 'near-spelling',
        isTelling: !found.isCommon,
        isInTitle: titleCount(queryTerm.counts) > 0,
        postings: found.postings,
        bm25Weight: weight / self,
        coverageWeight: coverageScale * weighed.rarity * strengthOf(weighed),
      },
    ]
  })
  return { terms: matched, distinctWords: queryTerms.length }
}

/**
 * Words that nothing else has are the rarest of all, so a pasted log's ids would take every place.
 * But pages of text fill the other places by chance, and in a library of under 100 those matches
 * fall on the same few documents. There, fewer places are kept for shared words.
 */
function placesForUnshared(queryTermCount: number, librarySize: number): number {
  const { usual, inLibraryOfTen } = MAX_UNSHARED_TERMS
  if (queryTermCount <= LONG_QUERY_TERMS || librarySize >= 100) return usual
  const smallness = Math.log10(100 / Math.max(librarySize, 10))
  return usual + smallness * (inLibraryOfTen - usual)
}

/** A query's tags may hold its headings. */
function withoutTemplate({ template }: TextIndex, text: DocumentText): DocumentText {
  if (!template) return text
  const tags = text.tags.split('\n').filter((tag) => !template.has(tag))
  return {
    title: template.splitTitle(text.title).own,
    tags: tags.join('\n'),
    body: template.split(text.body).own,
  }
}

function countTerms(text: DocumentText): QueryTerm[] {
  const terms = new Map<string, QueryTerm>()
  for (const field of FIELDS) {
    for (const { term, word, isCompound } of analyse(queryExcerpt(text[field]))) {
      const known = terms.get(term)
      if (known) known.counts = withOccurrence(known.counts, field)
      else terms.set(term, { term, word, isCompound, counts: withOccurrence(0, field) })
    }
  }
  return [...terms.values()]
}

function weigh(index: TextIndex, queryTerm: QueryTerm, found?: Term, trust = 1): Weighed {
  const text = queryTerm.term
  const trusted =
    trust * rarity(index, found ?? { text, documentCount: 0, isCommon: isCommon(text) })
  return { queryTerm, found, rarity: trusted, weight: prominence(queryTerm.counts) * trusted }
}

function respell(index: TextIndex, unknown: Weighed): Weighed {
  const { queryTerm } = unknown
  if (queryTerm.isCompound || isCommon(queryTerm.term)) return unknown
  const near = nearSpellings(index, queryTerm.term, NEAR_SPELLING.minLength).find(
    (term) => !term.isCommon,
  )
  return near ? weigh(index, queryTerm, near, NEAR_SPELLING.weight) : unknown
}

/** A term's saturated frequency, were the query one of the documents. */
function strengthInQuery(
  index: TextIndex,
  terms: Weighed[],
  usualBodyLength?: number,
): (term: Weighed) => number {
  const scaleOf = (field: Field, countIn: (counts: TermCounts) => number): number => {
    const length = sum(terms.map(({ queryTerm }) => countIn(queryTerm.counts)))
    const usual = (field === 'body' && usualBodyLength) || index.averageLength(field)
    return fieldScale(field, length / usual || 1)
  }
  const title = scaleOf('title', titleCount)
  const tags = scaleOf('tags', tagCount)
  const body = scaleOf('body', bodyCount)
  return ({ queryTerm: { counts } }) =>
    saturate(titleCount(counts) * title + tagCount(counts) * tags + bodyCount(counts) * body)
}
