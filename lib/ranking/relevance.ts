import { sum } from '@/lib/core/lists'
import { titleCount } from './term-counts'
import { countsAt } from './text-index'
import type { WeightedTerm } from './weigh-query'

const SMALL = { size: 100, threshold: 0.12 }
const LARGE = { size: 3000, threshold: 0.2 }

/** A distinctive shared word counts 1, and any word in both titles another half. */
const MIN_EVIDENCE = 2

/** The best score that chance produces rises with the number of candidates, so the bar does too. */
export function thresholdFor(size: number): number {
  const growth = Math.log(size / SMALL.size) / Math.log(LARGE.size / SMALL.size)
  const share = Math.min(Math.max(growth, 0), 1)
  return Math.round((SMALL.threshold + share * (LARGE.threshold - SMALL.threshold)) * 100) / 100
}

/** Why a hit is not shown, or null. A short text can score well on one chance word. */
export function shortfallOf(
  score: number,
  threshold: number,
  terms: WeightedTerm[],
  slot: number,
): string | null {
  if (score < threshold) return `Below the threshold of ${threshold.toFixed(2)}`
  const evidence = terms.map((term) => {
    const counts = countsAt(term.postings, slot)
    if (counts === 0) return 0
    const isInBothTitles = term.isInTitle && titleCount(counts) > 0
    return (term.isTelling ? 1 : 0) + (isInBothTitles ? 0.5 : 0)
  })
  return sum(evidence) >= MIN_EVIDENCE ? null : 'Too few distinctive words in common'
}
