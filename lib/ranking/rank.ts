import { sum } from '@/lib/core/lists'
import { bestFirst, type Scored } from './best-first'
import { explain, roundScore, type Explanation, type ScorePart } from './explanation'
import type { Candidate, Hit, Ranking } from './hit'
import type { Factor, Recipe } from './recipe'
import { lengthOfQuery, wordEvidence } from './relevance'
import {
  saturate,
  statisticsOf,
  titleShare,
  weightedFrequency,
  type Statistics,
} from './statistics'
import { countsAt, postingsAt } from './term'
import { FIELDS, onlyIn } from './term-counts'
import type { DocumentText, TextIndex } from './text-index'
import { weighQuery, type WeightedTerm } from './weigh-query'

/** Cairn's own ranker: (shared words + signals) × factors. */
export function rank<Item extends Candidate>(
  index: TextIndex<Item>,
  query: DocumentText,
  recipe: Recipe<Item>,
): Ranking<Item> {
  const { accept, titleCoverage, ownKey, onlySlots, signals = [] } = recipe
  const { slots } = index
  const statistics = statisticsOf(index)
  const matchNearSpellings = recipe.matchNearSpellings ?? false
  const { terms, distinctWords } = weighQuery(index, query, {
    matchNearSpellings,
    titleCoverage,
    ownKey,
    usualBodyLength: recipe.usualBodyLength,
  })
  const factors: Factor<Item>[] = [
    ...(recipe.factors ?? []),
    ...(recipe.ignoresLength ? [] : [lengthOfQuery(distinctWords)]),
  ]

  const slotCount = slots.length
  const addSubtotals = (scores: Float64Array): void => {
    for (const term of terms) {
      const postings = onlySlots ? postingsAt(term.postings, onlySlots) : term.postings
      addWord(scores, { ...term, postings }, statistics)
    }
    for (const signal of signals) {
      if (!onlySlots) signal.addTo(scores)
      for (const slot of onlySlots ?? []) scores[slot]! += signal.valueAt(slot)
    }
  }

  const explainHit = ({ item, slot, score }: Scored<Item>): Explanation =>
    explain(score, {
      parts: terms.flatMap((term) => partsOf(term, slot, statistics, recipe.fieldNames)),
      signals: signals
        .filter((signal) => signal.valueAt(slot) > 0)
        .map(({ name, reasonAt, valueAt }) => ({
          name,
          reason: reasonAt(slot),
          value: valueAt(slot),
        })),
      multipliers: factors
        .filter(({ multiplier }) => multiplier(item) !== 1)
        .map(({ name, reason, multiplier }) => ({
          name,
          reason: reason(item),
          multiplier: multiplier(item),
        })),
    })

  const toHit = (scored: Scored<Item>, position: number): Hit<Item> => {
    const { item, slot } = scored
    const score = roundScore(scored.score)
    const evidence = (): number =>
      wordEvidence(terms, slot) + sum(signals.map(({ evidenceAt }) => evidenceAt(slot)))
    const multiplier = factors.reduce((product, factor) => product * factor.multiplier(item), 1)
    const match = { item, slot, score, multiplier, position, terms, evidence }
    return {
      item,
      score,
      ...recipe.decide({ ...match, queryWords: distinctWords }),
      explain: () => explainHit(scored),
    }
  }

  return {
    *[Symbol.iterator]() {
      let position = 0
      for (const scored of bestFirst({ slots, slotCount, addSubtotals, factors, accept }))
        yield toHit(scored, (position += 1))
    },
  }
}

function addWord(scores: Float64Array, term: WeightedTerm, statistics: Statistics): void {
  const { postings, bm25Weight, coverageWeight } = term
  for (let at = 0; at < postings.length; at += 2) {
    const slot = postings[at]!
    const counts = postings[at + 1]!
    scores[slot]! +=
      bm25Weight * saturate(weightedFrequency(statistics, slot, counts)) +
      coverageWeight * titleShare(statistics, slot, counts)
  }
}

/** What `addWord` gave one document, split among the fields in proportion to what each gave. */
function partsOf(
  { word, term, match, postings, bm25Weight, coverageWeight }: WeightedTerm,
  slot: number,
  statistics: Statistics,
  fieldNames: Recipe<unknown>['fieldNames'],
): ScorePart[] {
  const counts = countsAt(postings, slot)
  const frequency = weightedFrequency(statistics, slot, counts)
  return FIELDS.flatMap((field) => {
    const fieldCounts = onlyIn(counts, field)
    if (fieldCounts === 0) return []
    const share = weightedFrequency(statistics, slot, fieldCounts) / frequency
    const value =
      bm25Weight * saturate(frequency) * share +
      coverageWeight * titleShare(statistics, slot, fieldCounts)
    return [{ term: word, stem: term, field: fieldNames[field], match, value }]
  })
}
