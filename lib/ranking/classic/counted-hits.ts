import { sum } from '@/lib/core/lists'
import { explain, roundScore, type ScorePart } from '../explanation'
import { byScoreThenKey, type Candidate, type Hit } from '../hit'

/** The classic rules have no threshold: whatever scores above zero is a hit. */
export function rankByParts<Item extends Candidate>(
  items: Item[],
  partsOf: (item: Item) => ScorePart[],
): Hit<Item>[] {
  return items
    .map((item) => {
      const parts = partsOf(item)
      return { item, parts, score: sum(parts.map(({ value }) => value)) }
    })
    .filter(({ score }) => score > 0)
    .sort(byScoreThenKey)
    .map(({ item, parts, score }) => ({
      item,
      score: roundScore(score),
      shortfall: null,
      explain: () => explain(score, { parts }),
    }))
}
