// Ranks a repository's files, as they were before each fix, for the issue that it fixed.
import fs from 'node:fs'
import path from 'node:path'
import { roleOf } from '@/lib/ranking/files/roles'
import { take, type Query } from '@/lib/ranking/hit'
import { rankFiles } from '@/lib/ranking/rank-files'
import { FILE_WEIGHTS, type FileWeights } from '@/lib/ranking/weights'
import { ProjectIndex } from '@/lib/search/project-index'
import { mean, percent, positionOf, printTable, recallAt } from '../figures'
import { fitFileWeights, positionUnder, rowsFor, type Row } from './fit'
import { FullTextSearch } from './full-text-search'
import { readIssues, walkIssues, type FixedIssue } from './walk-issues'

interface IssueSet {
  name: string
  issues: FixedIssue[]
}

interface Outcome {
  set: string
  changesSource: boolean
  rows: Row[]
  positions: Record<string, number>
  /** Whether a report of three files has any, and a right one. */
  report: { hasAny: boolean; isRight: boolean }
}

const HELD_OUT = 'Cairn, fitted without it'

/** For each `NAME.jsonl` in `sets`, `checkouts` has a git repository called NAME. */
export async function benchFiles(setsFolder: string, checkouts: string): Promise<void> {
  const sets = fs
    .readdirSync(setsFolder)
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => ({
      name: path.parse(file).name,
      issues: readIssues(path.join(setsFolder, file)),
    }))
  const outcomes: Outcome[] = []
  const reports: string[][] = []

  for (const set of sets) {
    const index = new ProjectIndex()
    const own = await askOwnIssues(set, path.join(checkouts, set.name), index)
    const foreign = sets.filter((other) => other !== set).flatMap(({ issues }) => issues)
    const shares = [
      own.map(({ report }) => report.hasAny),
      own.map(({ report }) => report.isRight),
      foreign.map((issue) => reportedFor(index, issue).length > 0),
    ]
    reports.push([set.name, ...shares.map(mean).map(percent)])
    outcomes.push(...own)
  }

  for (const { name } of sets) {
    const weights = fittedOn(outcomes.filter(({ set }) => set !== name))
    for (const { rows, positions } of outcomes.filter(({ set }) => set === name))
      positions[HELD_OUT] = positionUnder(weights, rows)
  }
  printAccuracy(outcomes)
  printTable('Reports of three files', [
    ['', 'Have a file', 'Have a right one', 'Have a file, for another repository’s issue'],
    ...reports,
  ])
  const fitted = fittedOn(outcomes)
  printTable('The weights for files', [
    ['', 'Fitted', 'In use'],
    ...(Object.keys(fitted) as (keyof FileWeights)[]).map((name) => [
      name,
      fitted[name].toFixed(2),
      FILE_WEIGHTS[name],
    ]),
  ])
}

async function askOwnIssues(
  { name, issues }: IssueSet,
  repository: string,
  index: ProjectIndex,
): Promise<Outcome[]> {
  const baseline = new FullTextSearch()
  const outcomes: Outcome[] = []
  for await (const issue of walkIssues(repository, issues, [index, baseline])) {
    const { files } = issue
    const ranked = take(rankFiles(index, queryOf(issue)), 10).map(({ item }) => item.key)
    const reported = reportedFor(index, issue)
    outcomes.push({
      set: name,
      changesSource: files.some((file) => roleOf(file) === 'source'),
      rows: rowsFor(index, queryOf(issue), files),
      positions: {
        'SQLite FTS5': positionOf(files, baseline.search(issue)),
        'Cairn, weights in use': positionOf(files, ranked),
      },
      report: { hasAny: reported.length > 0, isRight: positionOf(files, reported) <= 3 },
    })
  }
  return outcomes
}

function printAccuracy(outcomes: Outcome[]): void {
  const names = new Set(outcomes.map(({ set }) => set))
  const groups: [string, Outcome[]][] = [
    ...[...names].map((name): [string, Outcome[]] => [
      name,
      outcomes.filter(({ set }) => set === name),
    ]),
    ['All', outcomes],
    ['Fixed outside the source', outcomes.filter(({ changesSource }) => !changesSource)],
  ]
  printTable('From an issue to a file that its fix changed', [
    ['', '', 'Issues', 'Acc@1', 'Acc@3', 'Acc@10'],
    ...groups.flatMap(([name, group]) =>
      Object.keys(group[0]?.positions ?? {}).map((ranker) => {
        const found = group.map(({ positions }) => positions[ranker]!)
        return [name, ranker, group.length, ...[1, 3, 10].map((k) => recallAt(k, found).toFixed(3))]
      }),
    ),
  ])
}

function reportedFor(index: ProjectIndex, issue: FixedIssue): string[] {
  return take(rankFiles(index, queryOf(issue)), 10)
    .filter(({ shortfall }) => shortfall === null)
    .map(({ item }) => item.key)
}

function fittedOn(outcomes: Outcome[]): FileWeights {
  return fitFileWeights(outcomes.map(({ rows }) => rows))
}

function queryOf({ title, body, labels }: FixedIssue): Query {
  return { title, body, labels, type: '', createdAt: 0 }
}
