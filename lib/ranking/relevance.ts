import { counted } from '@/lib/core/wording'
import type { Factor, Match, Verdict } from './recipe'
import { countsAt } from './term'
import { titleCount } from './term-counts'
import { LONG_QUERY_TERMS, type WeightedTerm } from './weigh-query'

/** At 1, 10, 100, 1,000 and 10,000 candidates. */
const LEAST_SCORES = {
  entries: [0.12, 0.22, 0.29, 0.36, 0.43],
  files: [0.12, 0.17, 0.24, 0.3, 0.35],
}

const QUERY_WORDS = { least: 3, usual: 35, most: LONG_QUERY_TERMS }
export const MIN_EVIDENCE = 1.5
const TOO_LITTLE_EVIDENCE = 'Too little in common to be more than luck'

/** The best score that luck produces rises with the number of candidates, so the bar does too. */
export function leastScore(searched: keyof typeof LEAST_SCORES, size: number): number {
  const steps = LEAST_SCORES[searched]
  const place = Math.min(Math.log10(Math.max(size, 1)), steps.length - 1)
  const below = steps[Math.floor(place)]!
  const above = steps[Math.ceil(place)]!
  return Math.round(100 * (below + (place % 1) * (above - below))) / 100
}

/**
 * Luck can match all of three words, and nothing matches all of ten pages. This evens that out,
 * so that one threshold serves both. It is the same for every hit, so it changes no order.
 */
export function lengthOfQuery(distinctWords: number): Factor<unknown> {
  const { least, usual, most } = QUERY_WORDS
  const multiplier = (Math.min(Math.max(distinctWords, least), most) / usual) ** 0.25
  return {
    name: distinctWords < usual ? 'Short query' : 'Long query',
    ceiling: multiplier,
    multiplier: () => multiplier,
    reason: () => `${counted(distinctWords, 'word')} against the usual ${usual}`,
  }
}

/** For lists that have no chance. A short text can score well on one lucky word. */
export function byScore(threshold: number): (match: Match) => Verdict {
  return ({ score, evidence }) => {
    if (score < threshold)
      return { shortfall: `Below the threshold of ${threshold.toFixed(2)}`, isPastHope: true }
    return { shortfall: evidence() >= MIN_EVIDENCE ? null : TOO_LITTLE_EVIDENCE }
  }
}

/** A distinctive shared word counts 1, and any word in both titles another half. */
export function wordEvidence(terms: WeightedTerm[], slot: number): number {
  let evidence = 0
  for (const { postings, isTelling, isInTitle } of terms) {
    const counts = countsAt(postings, slot)
    if (counts > 0 && isTelling) evidence += 1
    if (titleCount(counts) > 0 && isInTitle) evidence += 0.5
  }
  return evidence
}
