import { findHeadings } from '@/lib/markdown/outline'
import { analyse, isCommon, type Token } from '../analyse'
import type { MatchedField, ScorePart } from '../explanation'
import type { Candidate, Hit, Query } from '../hit'
import { nearSpellings } from '../near-spellings'
import { forEachPosting } from '../term'
import { tagCount, titleCount } from '../term-counts'
import type { TextIndex } from '../text-index'
import { rankByParts } from './counted-hits'
import { plainWords, technicalTerms } from './technical-terms'

const MIN_NEAR_LENGTH = 6

/** The words of the title and the headings, and the technical terms. Each stem counts once. */
export function conductorKeywords(query: Query): Token[] {
  const headings = [query.title, ...findHeadings(query.body).map(({ title }) => title)]
  const words = [...plainWords(headings.join('\n')), ...technicalTerms(query.body)]
  const keywords = new Map<string, Token>()
  for (const word of words) {
    const [token] = analyse(word)
    if (token && !isCommon(token.term) && !keywords.has(token.term)) keywords.set(token.term, token)
  }
  return [...keywords.values()]
}

/** Conductor's rule: one point for each keyword that the text has, in that or a near spelling. */
export function rankLikeConductor<Item extends Candidate>(
  index: TextIndex<Item>,
  keywords: Token[],
  options: { tagsAre: MatchedField; accept(item: Item): boolean },
): Hit<Item>[] {
  const parts = new Map<Item, ScorePart[]>()
  for (const keyword of keywords) {
    const exact = index.term(keyword.term)
    const term = exact ?? nearSpellings(index, keyword.term, MIN_NEAR_LENGTH)[0]
    if (!term) continue
    forEachPosting(term.postings, (slot, counts) => {
      const item = index.slots[slot]?.item
      if (!item || !options.accept(item)) return
      const field = titleCount(counts) ? 'title' : tagCount(counts) ? options.tagsAre : 'text'
      const match = exact ? 'word' : 'near-spelling'
      parts.set(item, [...(parts.get(item) ?? []), { term: keyword.word, field, match, value: 1 }])
    })
  }
  return rankByParts([...parts.keys()], (item) => parts.get(item) ?? [])
}
