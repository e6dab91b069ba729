import { analyse, fold, type Token } from './analyse'
import { roundScore } from './explanation'
import { byScoreThenKey, type Candidate } from './hit'
import { nearSpellings } from './near-spellings'
import { rarity, saturate, statisticsOf, weightedFrequency } from './statistics'
import { forEachPosting, type Term } from './term'
import type { TextIndex } from './text-index'

export interface SearchHit<Item> {
  item: Item
  score: number
  /** Whether what was typed is its id, or part of it. */
  isById?: boolean
}

interface Source<Item extends Candidate> {
  index: TextIndex<Item>
  weight: number
}

const WEIGHT = { prefix: 0.6, nearSpelling: 0.4, compound: 0.5 }
const MAX_WORDS = 64
const MIN_SLIP_LENGTH = 4

/** By words, after the items whose id was typed. */
export function search<Item extends Candidate & { sourceId: string | null }>(
  sources: Source<Item>[],
  text: string,
): SearchHit<Item>[] {
  return searchWords(sources, text, matchIds(sources[0]?.index.items() ?? [], fold(text.trim())))
}

/**
 * Finds what a person is typing: the last word may be unfinished, and any may have a slip in it.
 * Items with every word come back if there are any, else those with some. `byId` come first.
 */
export function searchWords<Item extends Candidate>(
  sources: Source<Item>[],
  text: string,
  byId: Item[],
): SearchHit<Item>[] {
  const tokens = analyse(text).slice(0, MAX_WORDS)
  const words = tokens.filter((token) => !token.isCompound)
  const typed = fold(text.trim())
  // What has been typed so far may be a stop word, like the "in" of "index".
  if (words.length === 0 && /^\p{L}+$/u.test(typed)) {
    words.push({ term: typed, word: typed, isCompound: false })
  }

  const found = new Map<string, SearchHit<Item> & { wordCount: number }>()
  for (const word of words) {
    const isLast = word === words.at(-1)
    for (const [id, { item, score }] of bestMatches(sources, (index) =>
      variantsOf(index, word, isLast),
    )) {
      const hit = found.get(id) ?? { item, score: 0, wordCount: 0 }
      found.set(id, { item, score: hit.score + score, wordCount: hit.wordCount + 1 })
    }
  }
  for (const { term } of tokens.filter((token) => token.isCompound)) {
    for (const [id, { score }] of bestMatches(sources, (index) =>
      exactly(index, term, WEIGHT.compound),
    )) {
      const hit = found.get(id)
      if (hit) hit.score += score
    }
  }

  const matches = [...found.values()]
  const complete = matches.filter(({ wordCount }) => wordCount === words.length)
  const byText = (complete.length > 0 || byId.length > 0 ? complete : matches)
    .filter(({ item }) => !byId.some(({ id }) => id === item.id))
    .map(({ item, score, wordCount }) => ({ item, score: (score * wordCount) / words.length }))
    .sort(byScoreThenKey)
  const idScore = (byText[0]?.score ?? 0) + 1
  const hits = [...byId.map((item) => ({ item, score: idScore, isById: true })), ...byText]
  return hits.map((hit) => ({ ...hit, score: roundScore(hit.score) }))
}

type TermVariant = { term: Term; weight: number }

/** For each item, the best that any reading of one word scores in any source. */
function bestMatches<Item extends Candidate>(
  sources: Source<Item>[],
  variantsIn: (index: TextIndex<Item>) => TermVariant[],
): Map<string, SearchHit<Item>> {
  const best = new Map<string, SearchHit<Item>>()
  for (const { index, weight: sourceWeight } of sources) {
    const statistics = statisticsOf(index)
    const variants = variantsIn(index)
    // A rare completion must not outrank the word itself.
    const wordRarity = variants.reduce(
      (least, { term }) => Math.min(least, rarity(index, term)),
      Infinity,
    )
    for (const { term, weight } of variants) {
      forEachPosting(term.postings, (slot, counts) => {
        const item = index.slots[slot]?.item
        if (!item) return
        const frequency = weightedFrequency(statistics, slot, counts)
        const score = sourceWeight * weight * wordRarity * saturate(frequency)
        if (score > (best.get(item.id)?.score ?? 0)) best.set(item.id, { item, score })
      })
    }
  }
  return best
}

function variantsOf(index: TextIndex, token: Token, isLast: boolean): TermVariant[] {
  const found = exactly(index, token.term, 1)
  if (isLast) {
    const typed = fold(token.word)
    // Terms are stems, so an unfinished word can already be longer than its term.
    const overshoots = (stem: string): boolean =>
      stem.length >= 5 && typed.startsWith(stem) && typed.length - stem.length <= 4
    const isKnown = found.length > 0
    const completions = index.termsLike(
      typed,
      (stem) => stem.startsWith(typed) || (!isKnown && overshoots(stem)),
    )
    for (const term of completions) found.push({ term, weight: WEIGHT.prefix })
  }
  if (found.length > 0) return found
  // A slip can keep a word from being stemmed, so it is also tried without an ending.
  const attempts = [token.term, token.term.slice(0, -2), token.term.slice(0, -3)]
  const near =
    attempts
      .map((text, at) => nearSpellings(index, text, MIN_SLIP_LENGTH + Math.min(at, 1)))
      .find((terms) => terms.length > 0) ?? []
  return near.map((term) => ({ term, weight: WEIGHT.nearSpelling }))
}

function exactly(index: TextIndex, text: string, weight: number): TermVariant[] {
  const term = index.term(text)
  return term ? [{ term, weight }] : []
}

/** Items with that id (K7 will do for K007), else with one that starts so or ends in that number. */
function matchIds<Item extends Candidate & { sourceId: string | null }>(
  items: Item[],
  typed: string,
): Item[] {
  const id = typed.replace(/^#/, '')
  if (id === '') return []
  const having = (test: (key: string) => boolean): Item[] =>
    items.filter((item) => test(item.key.toLowerCase()))
  const exact = having((key) => key === id)
  if (exact.length > 0) return exact
  const bySource = items.filter((item) => item.sourceId?.toLowerCase() === id)
  if (bySource.length > 0 || !/\d/.test(id)) return bySource
  const unpadded = having((key) => key.replace(/^(\D+)0+/, '$1') === id)
  if (unpadded.length > 0) return unpadded
  const matches = having((key) => (/^\d+$/.test(id) ? key.endsWith(`-${id}`) : key.startsWith(id)))
  return matches.sort((a, b) => byScoreThenKey({ item: a, score: 0 }, { item: b, score: 0 }))
}
