import { asPercent, chanceOf, isPossible, thresholdAt, type ChancePart } from '@/lib/model/chance'
import { take, type Candidate, type Query, type Ranking } from '../hit'
import type { Match, Signal, Verdict } from '../recipe'
import { MIN_EVIDENCE } from '../relevance'
import type { TextIndex } from '../text-index'
import { FEW_CANDIDATES, type Clue } from './clues'
import { CHANCE_WEIGHTS, START, USUAL_THRESHOLDS } from './weights'

type Searched = keyof typeof CHANCE_WEIGHTS

/** A lower score can have a higher chance, so this many hits are always looked at. */
const SHORTLIST = 10

/** These two are rules, and are not fitted: the labelled sets have too few such cases. */
const NAMED: ChancePart = { name: 'Named', reason: 'the text has its id', value: 3 }
const LITTLE_IN_COMMON: ChancePart = {
  name: 'Little in common',
  reason: 'it may be one lucky word',
  value: -4,
}

/** Shows the hits whose chance of helping reaches the project's threshold. */
export function byChance(
  searched: Searched,
  index: TextIndex,
  query: Query,
  clues: Clue[],
  named: Signal,
): (match: Match) => Verdict {
  const weights = (query.chanceWeights ?? CHANCE_WEIGHTS)[searched][modeOf(query)]
  const threshold = thresholdFor(searched, index, query)
  return (match) => {
    const chance = chanceOf([
      { name: START, reason: 'a middling match in the same project', value: weights[START]! },
      ...clues.map((clue) => {
        const { amount, reason } = clue.read(match)
        return { name: clue.name, reason, value: weights[clue.name]! * amount }
      }),
      ...(named.evidenceAt(match.slot) > 0 ? [NAMED] : []),
      ...(match.evidence() < MIN_EVIDENCE ? [LITTLE_IN_COMMON] : []),
      ...(query.opinions?.get(match.item.id) ?? []),
    ])
    if (chance.value >= threshold) return { chance, shortfall: null }
    const isDoubtful = isPossible(chance.value, threshold)
    return {
      chance,
      shortfall: `Below the threshold of ${asPercent(threshold)}`,
      isPossible: isDoubtful,
      isPastHope: !isDoubtful && match.position > SHORTLIST,
    }
  }
}

/** The least chance that is shown. */
export function thresholdFor(
  searched: Searched,
  { size }: TextIndex,
  query: Pick<Query, 'meaning' | 'strictness'>,
): number {
  // Among a tracker's first few issues, even a doubtful one is worth the glance that it costs.
  const leniency =
    searched === 'issues' ? Math.sqrt(Math.min(Math.max(size, 2) / FEW_CANDIDATES, 1)) : 1
  const usual = thresholdAt(USUAL_THRESHOLDS[searched][modeOf(query)], 100 * leniency)
  return thresholdAt(usual, query.strictness?.[searched])
}

/** A ranking with its shortlist in the order of their chances. */
export function likeliestFirst<Item extends Candidate>(ranking: Ranking<Item>): Ranking<Item> {
  return {
    *[Symbol.iterator]() {
      const hits = ranking[Symbol.iterator]()
      // With no `return`, so that it goes on after `take` has stopped.
      const rest = { [Symbol.iterator]: () => ({ next: () => hits.next() }) }
      yield* take(rest, SHORTLIST).sort((a, b) => (b.chance?.value ?? 0) - (a.chance?.value ?? 0))
      yield* rest
    },
  }
}

function modeOf({ meaning }: Pick<Query, 'meaning'>): 'lexical' | 'hybrid' {
  return meaning ? 'hybrid' : 'lexical'
}
