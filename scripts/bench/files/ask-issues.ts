// Ranks a repository's files, as they were before each fix, for the issue that it fixed.
import type { FileSources } from '@/lib/ranking/files/findings'
import { roleOf } from '@/lib/ranking/files/roles'
import { take, type FileRole, type Query } from '@/lib/ranking/hit'
import { rankFiles } from '@/lib/ranking/rank-files'
import { positionOf } from '../figures'
import { rowsFor, type Row } from './fit'
import { FullTextSearch } from './full-text-search'
import type { FixedIssue } from './issue-sets'
import type { PastRepository } from './past-repository'
import { walkIssues } from './walk-issues'

export interface Outcome {
  /** Of the files that the fix changed. */
  roles: FileRole[]
  rows: Row[]
  /** With only the last few changes, for each of `THIN_HISTORIES`. */
  thinRows: Row[][]
  positions: { baseline: number; inUse: number }
  /** Whether a report of three files has any, and a right one. */
  report: { hasAny: boolean; isRight: boolean }
  ms: number
}

export const THIN_HISTORIES = [10, 100]

export async function askIssues(
  repository: PastRepository,
  issues: FixedIssue[],
): Promise<Outcome[]> {
  const { index } = repository
  const baseline = new FullTextSearch()
  const outcomes: Outcome[] = []
  for await (const issue of walkIssues(repository, issues, [index, baseline])) {
    const { files } = issue
    const start = performance.now()
    const { ranked, reported } = ask(index, issue)
    const ms = performance.now() - start
    const thinRows: Row[][] = []
    for (const count of THIN_HISTORIES) {
      const history = await repository.lastChanges(count)
      thinRows.push(rowsFor({ files: index.files, issues: index.issues, history }, issue))
    }
    outcomes.push({
      roles: files.map(roleOf),
      rows: rowsFor(index, issue),
      thinRows,
      positions: {
        baseline: positionOf(files, baseline.search(issue)),
        inUse: positionOf(files, ranked),
      },
      report: { hasAny: reported.length > 0, isRight: positionOf(files, reported) <= 3 },
      ms,
    })
  }
  return outcomes
}

/** The first ten, and those of them that pass the threshold. */
export function ask(sources: FileSources, query: Query): { ranked: string[]; reported: string[] } {
  const hits = take(rankFiles(sources, query, { until: Infinity }), 10)
  return {
    ranked: hits.map(({ item }) => item.key),
    reported: hits.filter(({ shortfall }) => shortfall === null).map(({ item }) => item.key),
  }
}
