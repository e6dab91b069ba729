import { explain, roundScore, type MatchedField, type ScorePart } from './explanation'
import { byScoreThenKey, type Candidate, type Hit, type Ranking } from './hit'
import { shortfallOf, thresholdFor } from './relevance'
import {
  prominence,
  saturate,
  statisticsOf,
  weightedFrequency,
  type Statistics,
} from './statistics'
import { FIELDS, onlyIn, type Field } from './term-counts'
import { countsAt, forEachPosting, type DocumentText, type TextIndex } from './text-index'
import { weighQuery, type WeightedTerm } from './weigh-query'

/** Something other than shared words that raises or lowers a score. */
export interface Factor<Item> {
  name: string
  multiplier(item: Item): number
  reason(item: Item): string
}

export interface Recipe<Item> {
  matchNearSpellings: boolean
  factors: Factor<Item>[]
  fieldNames: Record<Field, MatchedField>
  accept(item: Item): boolean
}

interface Scored<Item> {
  item: Item
  slot: number
  score: number
}

/** Enough for nearly every caller, so the long tail is rarely sorted. */
const FIRST_BATCH = 64

export function rankLexically<Item extends Candidate>(
  index: TextIndex<Item>,
  query: DocumentText,
  recipe: Recipe<Item>,
): Ranking<Item> {
  const statistics = statisticsOf(index)
  const terms = weighQuery(index, query, recipe.matchNearSpellings)
  const threshold = thresholdFor(index.size)
  const textScores = scoreText(terms, statistics)

  const scored: Scored<Item>[] = []
  for (const document of index.slots) {
    if (!document) continue
    const { item, slot } = document
    let score = textScores[slot]!
    if (score === 0 || !recipe.accept(item)) continue
    for (const factor of recipe.factors) score *= factor.multiplier(item)
    scored.push({ item, slot, score })
  }

  const toHit = ({ item, slot, score }: Scored<Item>): Hit<Item> => ({
    item,
    score: roundScore(score),
    shortfall: shortfallOf(roundScore(score), threshold, terms, slot),
    explain() {
      const parts = terms.flatMap((term) => partsOf(term, slot, statistics, recipe.fieldNames))
      const multipliers = recipe.factors
        .map((factor) => ({
          name: factor.name,
          multiplier: factor.multiplier(item),
          reason: factor.reason(item),
        }))
        .filter(({ multiplier }) => multiplier !== 1)
      return explain(score, parts, multipliers)
    },
  })

  return {
    *[Symbol.iterator]() {
      for (const candidate of bestFirst(scored)) yield toHit(candidate)
    },
  }
}

function scoreText(terms: WeightedTerm[], statistics: Statistics): Float64Array {
  const scores = new Float64Array(statistics.norm.length)
  for (const { postings, bm25Weight, cosineWeight } of terms) {
    forEachPosting(postings, (slot, counts) => {
      scores[slot]! +=
        bm25Weight * saturate(weightedFrequency(statistics, slot, counts)) +
        (cosineWeight * prominence(counts)) / statistics.norm[slot]!
    })
  }
  return scores
}

/** One term's share of `scoreText`, split among the fields in proportion to what each gave. */
function partsOf(
  term: WeightedTerm,
  slot: number,
  statistics: Statistics,
  fieldNames: Record<Field, MatchedField>,
): ScorePart[] {
  const counts = countsAt(term.postings, slot)
  const frequency = weightedFrequency(statistics, slot, counts)
  return FIELDS.flatMap((field) => {
    const fieldCounts = onlyIn(counts, field)
    if (fieldCounts === 0) return []
    const share = weightedFrequency(statistics, slot, fieldCounts) / frequency
    const value =
      term.bm25Weight * saturate(frequency) * share +
      (term.cosineWeight * prominence(fieldCounts)) / statistics.norm[slot]!
    return [{ term: term.word, field: fieldNames[field], match: term.match, value }]
  })
}

function* bestFirst<Item extends Candidate>(scored: Scored<Item>[]): Generator<Scored<Item>> {
  const ascending = Float64Array.from(scored, ({ score }) => score).sort()
  const cut = (ascending.at(-FIRST_BATCH) ?? 0) - 1e-9
  yield* scored.filter(({ score }) => score >= cut).sort(byScoreThenKey)
  yield* scored.filter(({ score }) => score < cut).sort(byScoreThenKey)
}
