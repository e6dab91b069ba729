// Logistic regression of "it helps" on a hit's clues.
import { sum } from '@/lib/core/lists'
import type { Chance } from '@/lib/model/chance'
import {
  CHANCE_WEIGHTS,
  START,
  type ChanceWeights,
  type ClueWeights,
} from '@/lib/ranking/chance/weights'
import { mean, printTable } from '../figures'

type Mode = keyof ChanceWeights['entries']

/** A hit that helps or is noise. Harmless ones teach nothing, since either answer is right. */
export interface Example {
  /** The library or tracker, which is left out as a whole. */
  from: string
  helps: boolean
  weight: number
  /** It is asked as it was written, of its own library. */
  isUnchanged?: boolean
  /** Its parts under `UNIT_WEIGHTS`. */
  amounts: Record<string, number>
}

const ROUNDS = 12
/** Keeps a weight near 0 unless the examples speak for it. */
const PULL_TO_ZERO = 0.02

/** With these, each part of a chance is the amount of its clue. */
export const UNIT_WEIGHTS = mapValues(CHANCE_WEIGHTS, (modes) =>
  mapValues(modes, (weights) => mapValues(weights, () => 1)),
)

export function amountsOf({ parts }: Chance): Example['amounts'] {
  return Object.fromEntries(parts.map(({ name, value }) => [name, value]))
}

/** By Newton's method. A part that is a rule, and has no weight, counts as it is. */
export function fit(examples: Example[], searched: keyof ChanceWeights, mode: Mode): ClueWeights {
  const names = Object.keys(CHANCE_WEIGHTS[searched][mode])
  const weights = Object.fromEntries(names.map((name) => [name, 0]))
  for (let round = 0; round < ROUNDS; round += 1) {
    const pull = names.map((name) => (name === START ? 0 : PULL_TO_ZERO))
    const slope = names.map((name, at) => pull[at]! * weights[name]!)
    const bend = names.map((_, row) => names.map((_, at) => (at === row ? pull[at]! : 0)))
    for (const example of examples) {
      const chance = chanceFor(example, weights)
      const amounts = names.map((name) => example.amounts[name]!)
      for (const [row, amount] of amounts.entries()) {
        slope[row]! += example.weight * (chance - Number(example.helps)) * amount
        for (const [at, other] of amounts.entries())
          bend[row]![at]! += example.weight * chance * (1 - chance) * amount * other
      }
    }
    solve(bend, slope).forEach((step, at) => (weights[names[at]!]! -= step))
  }
  return mapValues(weights, (weight) => Number(weight.toFixed(2)))
}

/** The product's weights, but for one list and mode, which are fitted without one source. */
export function weightsWithout(
  source: string,
  examples: Example[],
  searched: keyof ChanceWeights,
  mode: Mode,
): ChanceWeights {
  const others = examples.filter(({ from }) => from !== source)
  return {
    ...CHANCE_WEIGHTS,
    [searched]: { ...CHANCE_WEIGHTS[searched], [mode]: fit(others, searched, mode) },
  }
}

export function printWeights(examples: Example[], searched: keyof ChanceWeights, mode: Mode): void {
  printTable(`The weights for ${searched}, ${mode}`, [
    ['Clue', 'Fitted', 'In use'],
    ...Object.entries(fit(examples, searched, mode)).map(([name, weight]) => [
      name,
      weight,
      CHANCE_WEIGHTS[searched][mode][name]!,
    ]),
  ])
}

/** Whether hits that are given a chance of 60% help about 60% of the time. */
export function printCalibration(title: string, hits: { chance: number; helps: boolean }[]): void {
  const bounds = [0, 0.1, 0.3, 0.5, 0.8, 1]
  printTable(title, [
    ['Chance', 'Hits', 'Their mean chance', 'Those that help'],
    ...bounds.slice(1).map((upTo, at) => {
      const within = hits.filter(({ chance }) => chance >= bounds[at]! && chance < upTo)
      const means = [within.map(({ chance }) => chance), within.map(({ helps }) => helps)].map(mean)
      return [`${bounds[at]} to ${upTo}`, within.length, ...means.map((value) => value.toFixed(2))]
    }),
  ])
}

export function chanceFor({ amounts }: Example, weights: ClueWeights): number {
  const logOdds = sum(
    Object.entries(amounts).map(([name, amount]) => (weights[name] ?? 1) * amount),
  )
  return 1 / (1 + Math.exp(-logOdds))
}

/** Gauss-Jordan elimination, which needs no pivoting for a matrix of second derivatives. */
function solve(matrix: number[][], values: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, values[at]!])
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const share = row[at]! / pivot[at]!
      pivot.forEach((value, column) => (row[column]! -= share * value))
    }
  }
  return rows.map((row, at) => row.at(-1)! / row[at]!)
}

function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value)])
  return Object.fromEntries(entries) as Record<Key, To>
}
