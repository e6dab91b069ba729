// Fits the weights for files, so that a file which the fix changed stands out among the candidates.
import { sum } from '@/lib/core/lists'
import type { FileSources } from '@/lib/ranking/files/findings'
import { take, type Query } from '@/lib/ranking/hit'
import { rankFiles } from '@/lib/ranking/rank-files'
import { FILE_WEIGHTS, WEIGHTS, type FileWeights } from '@/lib/ranking/weights'

type Name = keyof FileWeights

/** A candidate's score in parts, from which it follows under any weights. */
export interface Row {
  isChanged: boolean
  /** Its words, and signals that are not fitted. */
  fixed: number
  amounts: [Name, number][]
  /** The product of the factors that are not fitted. */
  multiplier: number
  length: number
}

const NAMES = Object.keys(FILE_WEIGHTS) as Name[]
const START = Object.fromEntries(NAMES.map((name) => [name, WEIGHTS.reference])) as FileWeights
const CANDIDATES = 200
/** A candidate's share of the odds goes by this power of its score. */
const SHARPNESS = 6
/** Keeps a weight near its start unless the issues speak against that. */
const PULL_TO_START = 0.5
const STEPS = [2, 2, 1.4, 1.4, 1.15, 1.15, 1.05, 1.05]

export function rowsFor(index: FileSources, query: Query, changed: string[]): Row[] {
  return take(rankFiles(index, query, { weights: START }), CANDIDATES).map(({ item, explain }) => {
    const { parts, signals, factors } = explain()
    const fixed = [...parts, ...signals.filter(({ name }) => !(name in START))]
    const lengthFactor = factors.find(({ name }) => name === 'Length')
    return {
      isChanged: changed.includes(item.key),
      fixed: sum(fixed.map(({ value }) => value)),
      amounts: NAMES.flatMap((name) =>
        signals
          .filter((signal) => signal.name === name)
          .map(({ value }): [Name, number] => [name, value / START[name]]),
      ),
      multiplier: factors
        .filter((factor) => factor !== lengthFactor)
        .reduce((product, { multiplier }) => product * multiplier, 1),
      length: (lengthFactor?.multiplier ?? 1) ** (1 / START.Length),
    }
  })
}

/** By coordinate descent, given each issue's rows. */
export function fitFileWeights(issues: Row[][]): FileWeights {
  let best = { weights: START, loss: lossOf(issues, START) }
  for (const step of STEPS) {
    for (const name of NAMES) {
      for (const change of [step, 1 / step]) {
        const weights = { ...best.weights, [name]: best.weights[name] * change }
        const loss = lossOf(issues, weights)
        if (loss < best.loss) best = { weights, loss }
      }
    }
  }
  return best.weights
}

/** Of the first changed file, counting from 1. */
export function positionUnder(weights: FileWeights, rows: Row[]): number {
  const ranked = rows.toSorted((a, b) => scoreOf(b, weights) - scoreOf(a, weights))
  return ranked.findIndex(({ isChanged }) => isChanged) + 1 || Infinity
}

function lossOf(issues: Row[][], weights: FileWeights): number {
  const surprises = issues.map((rows) => {
    const oddsOf = (some: Row[]): number =>
      sum(some.map((row) => scoreOf(row, weights) ** SHARPNESS))
    const share = oddsOf(rows.filter(({ isChanged }) => isChanged)) / oddsOf(rows) || 0
    // So that a hopeless issue does not outweigh the rest.
    return -Math.log(share + 0.001)
  })
  const distances = NAMES.map((name) => Math.log(weights[name] / START[name]) ** 2)
  return sum(surprises) + PULL_TO_START * sum(distances)
}

function scoreOf({ fixed, amounts, multiplier, length }: Row, weights: FileWeights): number {
  const signals = sum(amounts.map(([name, amount]) => weights[name] * amount))
  return (fixed + signals) * multiplier * length ** weights.Length
}
