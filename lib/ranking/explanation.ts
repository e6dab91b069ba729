import { sum } from '@/lib/core/lists'

/** Where in a hit a term was found. */
export type MatchedField = 'title' | 'keywords' | 'labels' | 'files' | 'path' | 'text' | 'comments'

export interface ScorePart {
  /** As the query has it. */
  term: string
  field: MatchedField
  match: 'word' | 'phrase' | 'near-spelling'
  value: number
}

export interface ScoreFactor {
  name: string
  reason: string
  multiplier: number
  /** What the multiplier added to the score so far, or took from it. */
  value: number
}

/** The values of the parts and the factors add up to the score, exactly as they are shown. */
export interface Explanation {
  score: number
  parts: ScorePart[]
  factors: ScoreFactor[]
}

export type Multiplier = Omit<ScoreFactor, 'value'>

const PRECISION = 1000

export function roundScore(score: number): number {
  return Math.round(score * PRECISION) / PRECISION
}

/** Rounds exact parts to thousandths in such a way that they still add up to `score`. */
export function explain(
  score: number,
  parts: ScorePart[],
  multipliers: Multiplier[] = [],
): Explanation {
  let subtotal = sum(parts.map((part) => part.value))
  const factors = multipliers.map((factor) => {
    const value = subtotal * (factor.multiplier - 1)
    subtotal += value
    return { ...factor, multiplier: roundScore(factor.multiplier), value }
  })
  const sorted = parts.toSorted((a, b) => b.value - a.value || (a.term < b.term ? -1 : 1))
  const exact = [...sorted, ...factors].map(({ value }) => value)
  const rounded = roundKeepingSum(exact, score)
  return {
    score: roundScore(score),
    parts: sorted.map((part, at) => ({ ...part, value: rounded[at]! })),
    factors: factors.map((factor, at) => ({ ...factor, value: rounded[sorted.length + at]! })),
  }
}

/** The distinct words behind a hit, strongest first. */
export function matchedWords({ parts }: Explanation): string[] {
  const totals = new Map<string, number>()
  for (const { term, match, value } of parts) {
    if (match !== 'phrase') totals.set(term, (totals.get(term) ?? 0) + value)
  }
  return [...totals].sort(([, a], [, b]) => b - a).map(([word]) => word)
}

/** The largest-remainder method: round all down, then give the shortfall to those cut most. */
function roundKeepingSum(values: number[], total: number): number[] {
  const units = values.map((value) => Math.floor(value * PRECISION))
  const shortfall = Math.round(total * PRECISION) - sum(units)
  const byRemainder = values
    .map((value, at) => ({ at, remainder: value * PRECISION - units[at]! }))
    .sort((a, b) => b.remainder - a.remainder)
  for (const { at } of byRemainder.slice(0, Math.max(shortfall, 0))) units[at]! += 1
  return units.map((unit) => unit / PRECISION)
}
