import { asPercent, chanceOf, isPossible, thresholdAt } from '@/lib/model/chance'
import type { Query } from '../hit'
import type { Match, Verdict } from '../recipe'
import { luckyScore, MIN_EVIDENCE } from '../relevance'
import type { TextIndex } from '../text-index'

/** A lower score can still have a higher chance, so this many hits are always looked at. */
const SHORTLIST = 10

export function byChance(
  searched: 'issues' | 'entries',
  index: TextIndex,
  query: Query,
): (match: Match) => Verdict {
  const threshold = thresholdAt(query.strictness?.[searched])
  const lucky = luckyScore(searched, index.size, query.meaning !== undefined)
  return ({ item, score, position, evidence }) => {
    const chance = chanceOf([
      {
        name: 'Score',
        reason: `${score.toFixed(2)}, where unrelated text can reach ${lucky.toFixed(2)}`,
        value: 3 * Math.log((score + 0.001) / lucky),
      },
      ...(evidence() < MIN_EVIDENCE
        ? [{ name: 'Little in common', reason: 'it may be one lucky word', value: -6 }]
        : []),
      ...(query.opinions?.get(item.id) ?? []),
    ])
    if (chance.value >= threshold) return { chance, shortfall: null }
    const isDoubtful = isPossible(chance.value, threshold)
    return {
      chance,
      shortfall: `Below the threshold of ${asPercent(threshold)}`,
      isPossible: isDoubtful,
      isPastHope: !isDoubtful && position >= SHORTLIST,
    }
  }
}
