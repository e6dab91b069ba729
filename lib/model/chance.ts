import { sum } from '@/lib/core/lists'

/** One thing that speaks for a hit, or against it. */
export interface ChancePart {
  name: string
  /** A clause that can follow "because". */
  reason: string
  /** In log odds: 0.7 doubles the odds that the hit helps, and −0.7 halves them. */
  value: number
  /** It is an answer that keeps the hit out, whatever the other parts say. */
  rulesOut?: boolean
}

/** How likely a hit is to help, from 0 to 1. Its parts add up to the log odds of that. */
export interface Chance {
  value: number
  parts: ChancePart[]
}

const SLIGHT = 0.2
export const LIKELY = 0.6
export const VERY_LIKELY = 0.8
/** A hit is "possibly related" down to this share of the threshold's odds. */
const DOUBTFUL_SHARE = 1 / 4

export function chanceOf(parts: ChancePart[]): Chance {
  return { value: fromOdds(Math.exp(sum(parts.map(({ value }) => value)))), parts }
}

/** The least chance that is shown. A hit's odds rise about as the cube of its score, so these do. */
export function thresholdAt(usual: number, strictness = 100): number {
  return Math.max(fromOdds(oddsOf(usual) * (strictness / 100) ** 3), 0.01)
}

export function isPossible(chance: number, threshold: number): boolean {
  return oddsOf(chance) >= DOUBTFUL_SHARE * oddsOf(threshold)
}

export function describeChance(chance: number): string {
  if (chance >= VERY_LIKELY) return 'Very likely to help'
  if (chance >= LIKELY) return 'Likely to help'
  if (chance >= SLIGHT) return 'May help'
  // A report offers hits of a few percent, so these words must not write them off.
  return chance > 0 ? 'A slight chance' : 'Almost no chance'
}

export function asPercent(chance: number): string {
  return `${Math.round(100 * chance)}%`
}

function oddsOf(chance: number): number {
  return chance / (1 - chance)
}

/** In whole percent, as it is shown and compared. Nothing is certain. */
function fromOdds(odds: number): number {
  return Math.min(Math.round(100 - 100 / (1 + odds)), 99) / 100
}
