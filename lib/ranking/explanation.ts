import { sum } from '@/lib/core/lists'

/** Where in a hit a term was found. */
export type MatchedField =
  'title' | 'keywords' | 'labels' | 'files' | 'path' | 'definitions' | 'text' | 'comments'

export interface ScorePart {
  /** As the query has it. */
  term: string
  /** As it is indexed, where that is known. */
  stem?: string
  field: MatchedField
  match: 'word' | 'near-spelling'
  value: number
}

export interface ScoreSignal {
  name: string
  reason: string
  value: number
}

/** Its value is what the multiplier added to the score so far, or took from it. */
export interface ScoreFactor extends ScoreSignal {
  multiplier: number
}

/** The values of the parts, signals and factors add up to the score, exactly as they are shown. */
export interface Explanation {
  score: number
  parts: ScorePart[]
  signals: ScoreSignal[]
  factors: ScoreFactor[]
}

interface ScoreInputs {
  parts: ScorePart[]
  signals?: ScoreSignal[]
  multipliers?: Omit<ScoreFactor, 'value'>[]
}

const PRECISION = 1000

export function roundScore(score: number): number {
  return Math.round(score * PRECISION) / PRECISION
}

/** Rounds exact parts to thousandths in such a way that they still add up to `score`. */
export function explain(
  score: number,
  { parts, signals = [], multipliers = [] }: ScoreInputs,
): Explanation {
  let subtotal = sum([...parts, ...signals].map(({ value }) => value))
  const factors = multipliers.map((factor) => {
    const value = subtotal * (factor.multiplier - 1)
    subtotal += value
    return { ...factor, multiplier: roundScore(factor.multiplier), value }
  })
  const sorted = parts.toSorted((a, b) => b.value - a.value || (a.term < b.term ? -1 : 1))
  const exact = [...sorted, ...signals, ...factors].map(({ value }) => value)
  const rounded = roundKeepingSum(exact, score)
  const withNextValue = <Row>(row: Row): Row => ({ ...row, value: rounded.shift()! })
  return {
    score: roundScore(score),
    parts: sorted.map(withNextValue),
    signals: signals.map(withNextValue),
    factors: factors.map(withNextValue),
  }
}

/** The distinct words behind a hit, strongest first. */
export function matchedWords({ parts }: Explanation): string[] {
  const totals = new Map<string, number>()
  for (const { term, value } of parts) totals.set(term, (totals.get(term) ?? 0) + value)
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
