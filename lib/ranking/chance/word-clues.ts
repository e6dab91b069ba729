// What the words that an issue and an entry share say of its chance.
import { sum, unique } from '@/lib/core/lists'
import { analyse, isCommon } from '../analyse'
import type { Match } from '../recipe'
import { saturate } from '../statistics'
import { countsAt } from '../term'
import { bodyCount, tagCount, titleCount } from '../term-counts'
import type { TextIndex } from '../text-index'
import type { WeightedTerm } from '../weigh-query'
import type { Clue } from './clues'

interface SharedWord extends WeightedTerm {
  /** Among the entries, from 0 to 1. */
  rarity: number
  /** How much the entry has to say of it, from 0 to 1. */
  stress: number
  isInBothTitles: boolean
}

/** About what three rare words give. */
const SAME_TITLE = 1
/** What is usually left of the rare words' amount when each counts by its stress. */
const USUAL_STRESS = 0.62

/** A project's jargon is in many of its entries. A word that only this one has is about its subject. */
export function rareWords(index: TextIndex, title: string): Clue {
  const inTitle = unique(analyse(title).map(({ term }) => term)).filter((term) => !isCommon(term))
  return {
    name: 'Rare words in common',
    read(match) {
      const shared = sharedWords(index, match)
      const amount = amountOf(shared, ({ rarity }) => rarity)
      const inBothTitles = shared.filter(({ isInBothTitles }) => isInBothTitles)
      // Ten entries on one subject make its words common, and it is still their subject.
      if (amount < SAME_TITLE && inBothTitles.length > Math.max(inTitle.length / 2, 1))
        return {
          amount: SAME_TITLE,
          reason: `its title has ${quoted(inBothTitles)}, as this one does`,
        }
      return { amount, reason: `both use ${quoted(shared) || 'only common words'}` }
    },
  }
}

export function stressedWords(index: TextIndex): Clue {
  return {
    name: 'Words that it dwells on',
    read(match) {
      const shared = sharedWords(index, match)
      const amount =
        amountOf(shared, stressedRarity) - USUAL_STRESS * amountOf(shared, ({ rarity }) => rarity)
      const stressed = shared.toSorted((a, b) => stressedRarity(b) - stressedRarity(a))
      return {
        amount,
        reason:
          amount > 0
            ? `the entry has much to say of ${quoted(stressed)}`
            : 'the entry has the shared words only in passing',
      }
    },
  }
}

/** The rarest first. */
function sharedWords(index: TextIndex, { terms, slot }: Match): SharedWord[] {
  return terms
    .flatMap((term) => {
      const counts = term.isTelling ? countsAt(term.postings, slot) : 0
      if (counts === 0) return []
      return {
        ...term,
        rarity: rarityAmong(index.size, index.term(term.term)?.documentCount ?? 1),
        stress: saturate(3 * titleCount(counts) + 2 * tagCount(counts) + bodyCount(counts)),
        isInBothTitles: term.isInTitle && titleCount(counts) > 0,
      }
    })
    .sort((a, b) => b.rarity - a.rarity)
}

function rarityAmong(documents: number, count: number): number {
  return Math.log((documents + 1) / (count + 0.5)) / Math.log(2 * documents + 2)
}

function stressedRarity({ rarity, stress }: SharedWord): number {
  return rarity * stress
}

/** Each word counts by its rarity times its worth, and each further one adds less. */
function amountOf(words: SharedWord[], worthOf: (word: SharedWord) => number): number {
  return Math.log(1 + sum(words.map((word) => word.rarity * worthOf(word))))
}

function quoted(terms: WeightedTerm[]): string {
  return terms
    .slice(0, 3)
    .map(({ word }) => `“${word}”`)
    .join(', ')
}
