// Fits the weights for files, so that a file which the fix changed stands out among the candidates.
import { sum } from '@/lib/core/lists'
import type { FileSources } from '@/lib/ranking/files/findings'
import { take } from '@/lib/ranking/hit'
import { rankFiles } from '@/lib/ranking/rank-files'
import { FILE_WEIGHTS, WEIGHTS, type FileWeights } from '@/lib/ranking/weights'
import type { FixedIssue } from './issue-sets'

type Name = keyof FileWeights

/** A candidate's score in parts, from which it follows under any weights. */
export interface Row {
  isChanged: boolean
  /** Its words, and signals that are not fitted. */
  fixed: number
  amounts: [Name, number][]
  /** The product of the factors that are not fitted. */
  multiplier: number
  /** Of the factors whose exponent is fitted, at an exponent of 1. */
  logarithms: [Name, number][]
}

const NAMES = Object.keys(FILE_WEIGHTS) as Name[]
const START = Object.fromEntries(NAMES.map((name) => [name, WEIGHTS.reference])) as FileWeights
const CANDIDATES = 100
/** A candidate's share of the odds goes by this power of its score. */
const SHARPNESS = 6
/** Keeps a weight near its start unless the issues speak against that. */
const PULL_TO_START = 0.5
const STEPS = [2, 2, 1.4, 1.4, 1.15, 1.15, 1.05, 1.05]

export function rowsFor(sources: FileSources, issue: FixedIssue): Row[] {
  const ranking = rankFiles(sources, issue, { until: Infinity, weights: START })
  return take(ranking, CANDIDATES).map(({ item, explain }) => {
    const { parts, signals, factors } = explain()
    const fixed = [...parts, ...signals.filter(({ name }) => !isFitted(name))]
    return {
      isChanged: issue.files.includes(item.key),
      fixed: sum(fixed.map(({ value }) => value)),
      amounts: signals.flatMap(({ name, value }): Row['amounts'] =>
        isFitted(name) ? [[name, value / START[name]]] : [],
      ),
      multiplier: factors
        .filter(({ name }) => !isFitted(name))
        .reduce((product, { multiplier }) => product * multiplier, 1),
      logarithms: factors.flatMap(({ name, multiplier }): Row['logarithms'] =>
        isFitted(name) ? [[name, Math.log(multiplier) / START[name]]] : [],
      ),
    }
  })
}

/** By coordinate descent, given each issue's rows. The `unused` weights stay at 0. */
export function fitFileWeights(issues: Row[][], unused: Name[]): FileWeights {
  const start = { ...START, ...Object.fromEntries(unused.map((name) => [name, 0])) }
  let best = { weights: start, loss: lossOf(issues, start) }
  for (const step of STEPS) {
    for (const name of NAMES.filter((each) => !unused.includes(each))) {
      for (const change of [step, 1 / step]) {
        const weights = { ...best.weights, [name]: best.weights[name] * change }
        const loss = lossOf(issues, weights)
        if (loss >= best.loss) continue
        best = { weights, loss }
        break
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

function isFitted(name: string): name is Name {
  return name in START
}

function lossOf(issues: Row[][], weights: FileWeights): number {
  const surprises = issues.map((rows) => {
    let [ofChanged, ofAll] = [0, 0]
    for (const row of rows) {
      const odds = scoreOf(row, weights) ** SHARPNESS
      ofAll += odds
      if (row.isChanged) ofChanged += odds
    }
    // So that a hopeless issue does not outweigh the rest.
    return -Math.log((ofChanged / ofAll || 0) + 0.001)
  })
  const distances = NAMES.map((name) => Math.log(weights[name] / START[name] || 1) ** 2)
  return sum(surprises) + PULL_TO_START * sum(distances)
}

function scoreOf({ fixed, amounts, multiplier, logarithms }: Row, weights: FileWeights): number {
  const weighed = (parts: [Name, number][]): number =>
    parts.reduce((total, [name, amount]) => total + weights[name] * amount, 0)
  return (fixed + weighed(amounts)) * multiplier * Math.exp(weighed(logarithms))
}
