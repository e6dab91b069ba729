import { FILE_WEIGHTS, type FileWeights } from '@/lib/ranking/weights'
import { mean, percent, percentile, printTable, recallAt } from '../figures'
import { THIN_HISTORIES, type Outcome } from './ask-issues'
import { fitFileWeights, positionUnder } from './fit'

export interface Measured {
  name: string
  hasTracker: boolean
  outcomes: Outcome[]
  /** The share of the other repositories' issues whose report has a file. */
  strangers: number
}

type Name = keyof FileWeights
type Ranker = (outcome: Outcome) => number

const OF_HISTORY: Name[] = ['Similar changes', 'Similar issues', 'Recent activity']

export function printTables(sets: Measured[]): void {
  printAccuracy(sets)
  printTable('Reports of three files', [
    ['', 'Have a file', 'Have a right one', 'Have one for a stranger', 'Median ms', 'Slowest'],
    ...sets.map(({ name, outcomes, strangers }) => {
      const times = outcomes.map(({ ms }) => ms)
      return [
        name,
        percent(mean(outcomes.map(({ report }) => report.hasAny))),
        percent(mean(outcomes.map(({ report }) => report.isRight))),
        percent(strangers),
        percentile(times, 0.5).toFixed(0),
        Math.max(...times).toFixed(0),
      ]
    }),
  ])
  const fitted = fittedOn(sets)
  printTable('The weights for files', [
    ['', 'Fitted', 'In use'],
    ...(Object.keys(fitted) as Name[]).map((name) => [
      name,
      fitted[name].toFixed(2),
      FILE_WEIGHTS[name],
    ]),
  ])
}

function printAccuracy(sets: Measured[]): void {
  const weights = heldOut(sets)
  const without = (names: Name[]): Ranker => {
    const refitted = heldOut(sets, names)
    return (outcome) => positionUnder(refitted.get(outcome)!, outcome.rows)
  }
  const rankers: [string, Ranker][] = [
    ['SQLite FTS5', ({ positions }) => positions.baseline],
    ['Cairn, weights in use', ({ positions }) => positions.inUse],
    ['Fitted without it', (outcome) => positionUnder(weights.get(outcome)!, outcome.rows)],
    ...OF_HISTORY.map((name): [string, Ranker] => [`No ${name.toLowerCase()}`, without([name])]),
    ...THIN_HISTORIES.map((count, at): [string, Ranker] => [
      `The last ${count} changes`,
      (outcome) => positionUnder(weights.get(outcome)!, outcome.thinRows[at]!),
    ]),
    ['No history', without(OF_HISTORY)],
  ]
  const all = sets.flatMap(({ outcomes }) => outcomes)
  const only = (role: string): Outcome[] =>
    all.filter(({ roles }) => roles.every((each) => each === role))
  const groups: [string, Outcome[]][] = [
    ...sets.map(({ name, outcomes }): [string, Outcome[]] => [name, outcomes]),
    ['Listed sets', sets.flatMap(({ hasTracker, outcomes }) => (hasTracker ? [] : outcomes))],
    ['Tests only', only('test')],
    ['Docs only', only('docs')],
  ]
  const shown = groups.filter(([, group]) => group.length > 0)
  printTable('From an issue to a file that its fix changed: Acc@1 / 3 / 10', [
    ['', ...shown.map(([name]) => name)],
    ['Issues', ...shown.map(([, group]) => group.length)],
    ...rankers.map(([name, ranker]) => [
      name,
      ...shown.map(([, group]) => {
        const positions = group.map(ranker)
        return [1, 3, 10].map((k) => recallAt(k, positions).toFixed(3)).join(' / ')
      }),
    ]),
  ])
}

/** For each issue, the weights that were fitted on the other repositories. */
function heldOut(sets: Measured[], unused: Name[] = []): Map<Outcome, FileWeights> {
  return new Map(
    sets.flatMap((set) => {
      const others = sets.filter((other) => other !== set)
      const weights = fittedOn(others, unused)
      return set.outcomes.map((outcome) => [outcome, weights] as const)
    }),
  )
}

function fittedOn(sets: Measured[], unused: Name[] = []): FileWeights {
  return fitFileWeights(
    sets.flatMap(({ outcomes }) => outcomes.map(({ rows }) => rows)),
    unused,
  )
}
