import { asPercent, chanceOf, isPossible, thresholdAt, type ChancePart } from '@/lib/model/chance'
import { take, type Candidate, type Query, type Ranking } from '../hit'
import type { Match, Signal, Verdict } from '../recipe'
import { MIN_EVIDENCE } from '../relevance'
import type { TextIndex } from '../text-index'
import { LONG_QUERY_TERMS } from '../weigh-query'
import { FEW_CANDIDATES, type Clue } from './clues'
import { CHANCE_WEIGHTS, START, USUAL_THRESHOLDS } from './weights'

type Searched = keyof typeof CHANCE_WEIGHTS

/** A lower score can have a higher chance, so this many hits are always looked at. */
const SHORTLIST = 10
const LOWEST_FOR_FEW = 0.03

/** These two are rules, and are not fitted: the labelled sets have too few such cases. */
const NAMED: Record<'entries' | 'issues', ChancePart> = {
  entries: { name: 'Named', reason: 'the text has its id', value: 4 },
  issues: {
    name: 'Named',
    reason: 'the text has its id, unless it means another tracker’s',
    value: 2,
  },
}
/** A commit's title is so short that one word in both titles scores well, and is still luck. */
const LEAST_EVIDENCE = { entries: MIN_EVIDENCE, issues: MIN_EVIDENCE, changes: 2 }
const LITTLE_IN_COMMON: ChancePart = {
  name: 'Little in common',
  reason: 'it may share just one lucky word',
  value: -4,
}

/** Shows the hits whose chance of helping reaches the project's threshold. */
export function byChance(
  searched: keyof typeof NAMED,
  index: TextIndex,
  query: Query,
  clues: Clue[],
  named: Signal,
): (match: Match) => Verdict {
  // Pages of text hold some issue's number by luck.
  const isNamed = ({ slot, queryWords }: Match): boolean =>
    named.evidenceAt(slot) > 0 && (searched === 'entries' || queryWords <= LONG_QUERY_TERMS)
  return (match) => {
    const rules = isNamed(match) ? [NAMED[searched]] : []
    return verdictOn(
      searched,
      index,
      query,
      match,
      partsOfChance(searched, query, clues, match, rules),
    )
  }
}

/** What the hit itself shows, before anybody's opinion. */
export function partsOfChance(
  searched: Searched,
  query: Query,
  clues: Clue[],
  match: Match,
  rules: ChancePart[],
): ChancePart[] {
  const weights = (query.chanceWeights ?? CHANCE_WEIGHTS)[searched][
    query.meaning ? 'hybrid' : 'lexical'
  ]
  return [
    {
      name: START,
      reason: 'most things in a project do not help with any one issue',
      value: weights[START]!,
    },
    ...clues.map((clue) => {
      const { amount, reason } = clue.read(match)
      return { name: clue.name, reason, value: weights[clue.name]! * amount }
    }),
    ...rules,
    ...(match.evidence() < LEAST_EVIDENCE[searched] ? [LITTLE_IN_COMMON] : []),
  ]
}

export function verdictOn(
  searched: Searched,
  index: TextIndex,
  query: Query,
  { item, position }: Match,
  parts: ChancePart[],
): Verdict {
  const chance = chanceOf([...parts, ...(query.opinions?.get(item.id) ?? [])])
  const threshold = thresholdFor(searched, index, query)
  if (chance.value >= threshold) return { chance, shortfall: null }
  const isDoubtful = isPossible(chance.value, threshold)
  return {
    chance,
    shortfall: `Below the threshold of ${asPercent(threshold)}`,
    isPossible: isDoubtful,
    isPastHope: !isDoubtful && position > SHORTLIST,
  }
}

/** The least chance that is shown. Changes are past work, so they follow the strictness for issues. */
export function thresholdFor(
  searched: Searched,
  { size }: TextIndex,
  { strictness, isForBrief }: Pick<Query, 'strictness' | 'isForBrief'>,
): number {
  if (searched === 'entries') return thresholdAt(USUAL_THRESHOLDS.entries, strictness?.entries)
  const usual = USUAL_THRESHOLDS[searched][isForBrief ? 'brief' : 'report']
  return thresholdAt(searched === 'issues' ? forSoFew(usual, size) : usual, strictness?.issues)
}

/** Among a tracker's first few issues, even a doubtful one is worth the glance that it costs. */
function forSoFew(threshold: number, size: number): number {
  const lowered = threshold * Math.min(size / FEW_CANDIDATES, 1) ** 2
  return Math.max(Math.round(100 * lowered) / 100, LOWEST_FOR_FEW)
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
