import { sum } from '@/lib/core/lists'
import { analyse, isCommon } from '../analyse'
import type { Clue } from '../chance/clues'
import type { Signal } from '../recipe'
import { greatestRarity, rarity } from '../statistics'
import { countsAt, forEachPosting, type Postings } from '../term'
import { titleCount } from '../term-counts'
import type { TextIndex } from '../text-index'
import { CHANGE_WEIGHTS } from '../weights'

/** Titles that are less alike than this add nothing beyond their words. */
const LEAST_LIKENESS = 0.5
const LEAST_TELLING_WORDS = 2
/** Past this there are too few labelled examples to go by. */
const MOST_WORTH = 4

export interface TitleWord {
  word: string
  /** 1 for a word that only one change has. */
  worth: number
  isCompound: boolean
  isTelling: boolean
  postings: Postings
}

/** The different words of a query's title, rarest first. */
export function titleWords(changes: TextIndex, title: string): TitleWord[] {
  const tokens = analyse(changes.template?.splitTitle(title).own ?? title)
  return [...new Map(tokens.map((token) => [token.term, token])).values()]
    .map(({ term: text, word, isCompound }) => {
      const term = changes.term(text)
      const counted = term ?? { text, documentCount: 1, isCommon: isCommon(text) }
      return {
        word,
        worth: rarity(changes, counted) / greatestRarity(changes),
        isCompound,
        isTelling: !isCompound && !counted.isCommon,
        postings: term?.postings ?? new Int32Array(),
      }
    })
    .sort((a, b) => b.worth - a.worth)
}

/** A commit says little beyond its title, so a long description must not drown that. */
export function nearlyTheSameTitle({ slots, lengths }: TextIndex, words: TitleWord[]): Signal {
  // For each slot: the worth of the shared words, their count in its title, and the telling ones.
  const shared = new Float32Array(3 * slots.length)
  for (const { postings, worth, isTelling } of words) {
    forEachPosting(postings, (slot, counts) => {
      if (titleCount(counts) === 0) return
      shared[3 * slot]! += worth
      shared[3 * slot + 1]! += titleCount(counts)
      shared[3 * slot + 2]! += Number(isTelling)
    })
  }
  const whole = sum(words.map(({ worth }) => worth))
  const likenessAt = (slot: number): number =>
    shared[3 * slot + 2]! >= LEAST_TELLING_WORDS
      ? Math.sqrt((shared[3 * slot]! / whole) * (shared[3 * slot + 1]! / lengths.title[slot]!))
      : 0
  const valueAt = (slot: number): number =>
    (CHANGE_WEIGHTS.sameTitle * Math.max(likenessAt(slot) - LEAST_LIKENESS, 0)) /
    (1 - LEAST_LIKENESS)
  return {
    name: 'Like title',
    addTo(scores) {
      for (let slot = 0; slot < scores.length; slot += 1) scores[slot]! += valueAt(slot)
    },
    valueAt,
    reasonAt: (slot) => `the titles are ${Math.round(100 * likenessAt(slot))}% alike`,
    evidenceAt: () => 0,
  }
}

/** Unlike the score, it does not fade with time. */
export function wordsInBothTitles(words: TitleWord[]): Clue {
  return {
    name: 'Words in both titles',
    read({ slot }) {
      const shared = words.filter(
        ({ postings, isCompound }) => !isCompound && titleCount(countsAt(postings, slot)) > 0,
      )
      const rarest = shared.slice(0, 3).map(({ word }) => `“${word}”`)
      return {
        amount: Math.min(sum(shared.map(({ worth }) => worth)), MOST_WORTH),
        reason:
          shared.length > 0 ? `both titles have ${rarest.join(', ')}` : 'the titles share no word',
      }
    },
  }
}
