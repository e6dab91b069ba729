import { sum } from '@/lib/core/lists'
import { analyse, isCommon, isPhrase, phrasesOf, type Token } from './analyse'
import type { ScorePart } from './explanation'
import { nearSpellings } from './near-spellings'
import { fieldScale, prominence, rarity, saturate } from './statistics'
import {
  bodyCount,
  FIELDS,
  tagCount,
  titleCount,
  withOccurrence,
  type TermCounts,
} from './term-counts'
import type { DocumentText, Term, TextIndex } from './text-index'

/** The score is 0.5 × BM25F ÷ self + 0.5 × cosine + 0.15 × the BM25F of phrases ÷ self. */
const SHARE = { bm25: 0.5, cosine: 0.5, phrases: 0.15 }
const NEAR_SPELLING = { minLength: 6, weight: 0.5 }

export interface WeightedTerm {
  word: string
  match: ScorePart['match']
  /** Whether sharing it is evidence of a shared subject. */
  isTelling: boolean
  isInTitle: boolean
  postings: number[]
  /** Multiplies a document's saturated frequency. */
  bm25Weight: number
  /** Multiplies a document's prominence over its norm. */
  cosineWeight: number
}

interface QueryTerm extends Token {
  counts: TermCounts
}

/** Turns a query into weights that already hold the shares and the division by `self`. */
export function weighQuery(
  index: TextIndex<unknown>,
  text: DocumentText,
  matchNearSpellings: boolean,
): WeightedTerm[] {
  const { terms, selfFrequency } = readQuery(index, text)
  const weighed = terms.map((queryTerm) => {
    const exact = index.term(queryTerm.term)
    const near = !exact && matchNearSpellings ? nearest(index, queryTerm) : undefined
    const found = exact ?? near
    const termRarity = rarity(
      index,
      found ?? { text: queryTerm.term, documentCount: 0, isCommon: isCommon(queryTerm.term) },
    )
    const trust = near ? NEAR_SPELLING.weight : 1
    const weight = prominence(queryTerm.counts) * termRarity * trust
    const self = weight * saturate(selfFrequency(queryTerm.counts))
    return { ...queryTerm, found, isNear: Boolean(near), termRarity, weight, self }
  })

  const words = weighed.filter(({ term }) => !isPhrase(term))
  const phrases = weighed.filter(({ term }) => isPhrase(term))
  const wordSelf = sum(words.map(({ self }) => self))
  const phraseSelf = sum(phrases.map(({ self }) => self))
  const norm = Math.sqrt(sum(words.map(({ weight }) => weight ** 2)))

  return weighed.flatMap(({ found, word, weight, termRarity, ...term }): WeightedTerm[] => {
    if (!found) return []
    const shared = { word, postings: found.postings, isInTitle: titleCount(term.counts) > 0 }
    if (found.isPhrase) {
      const bm25Weight = (SHARE.phrases * weight) / phraseSelf
      return [{ ...shared, match: 'phrase', isTelling: false, bm25Weight, cosineWeight: 0 }]
    }
    return [
      {
        ...shared,
        match: term.isNear ? 'near-spelling' : 'word',
        isTelling: !found.isCommon,
        bm25Weight: (SHARE.bm25 * weight) / wordSelf,
        cosineWeight: (SHARE.cosine * weight * termRarity) / norm,
      },
    ]
  })
}

function readQuery(
  index: TextIndex<unknown>,
  text: DocumentText,
): { terms: QueryTerm[]; selfFrequency(counts: TermCounts): number } {
  const terms = new Map<string, QueryTerm>()
  const scale = { title: 0, tags: 0, body: 0 }
  for (const field of FIELDS) {
    const tokens = analyse(text[field])
    scale[field] = fieldScale(index, field, tokens.length)
    for (const token of field === 'tags' ? tokens : tokens.concat(phrasesOf(tokens))) {
      const term = terms.get(token.term) ?? { ...token, counts: 0 }
      term.counts = withOccurrence(term.counts, field)
      terms.set(token.term, term)
    }
  }
  return {
    terms: [...terms.values()],
    selfFrequency: (counts) =>
      titleCount(counts) * scale.title +
      tagCount(counts) * scale.tags +
      bodyCount(counts) * scale.body,
  }
}

function nearest(index: TextIndex<unknown>, token: Token): Term | undefined {
  if (token.isCompound || isCommon(token.term)) return undefined
  return nearSpellings(index, token.term, NEAR_SPELLING.minLength).find((term) => !term.isCommon)
}
