// Whether an issue that repeats a fixed one finds that fix.
import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import type { PastWork } from '@/lib/ranking/changes/history'
import { take } from '@/lib/ranking/hit'
import { fts5 } from '../baselines'
import type { Corpus, CorpusIssue, Question } from '../corpus'
import { positionOf, printTable, recallAt } from '../figures'
import type { Mode } from '../library'
import { isShown, keysOf } from '../quality'
import { rankEarlier, type PastProject } from './past-project'

export async function printRecall(
  corpus: Corpus,
  project: PastProject,
  modes: Mode[],
): Promise<void> {
  const questions = withEarlierFixes(corpus, project)
  const asked = questions.map(({ issue }) => issue)
  const half = Math.ceil(asked.length / 2)
  const positionsIn = (lists: string[][]): number[] =>
    lists.map((keys, at) => positionOf(questions[at]!.answers, keys))
  const cells = (lists: string[][]): number[] => {
    const positions = positionsIn(lists)
    const parts = [positions, positions.slice(0, half), positions.slice(half)]
    return [...parts.map((part) => recallAt(3, part)), recallAt(10, positions)]
  }
  const ofCairn = (past: PastWork, queries: CorpusIssue[]): number[] => {
    const hits = queries.map((query) => take(rankEarlier(past, project, query), 10))
    const shown = hits.map((each) => keysOf([...likeliestFirst(each)].filter(isShown)))
    return [...cells(hits.map(keysOf)), recallAt(3, positionsIn(shown))]
  }

  const messages = project.changes.map(({ commit, title, body, committedAt }) => ({
    ...{ key: commit, title, body },
    ...{ labels: [], type: '', createdAt: committedAt.getTime() },
  }))
  const rows: [string, number[]][] = [
    ['SQLite FTS5 over the messages', cells(asked.map(fts5(messages)))],
    ['Cairn, by the commits’ text alone', ofCairn(project.textAlone, asked)],
  ]
  for (const mode of modes) {
    const queries = await mode.prepare(project.index, asked)
    rows.push([`Cairn, with the issue links, ${mode.name}`, ofCairn(project.index, queries)])
  }
  printTable(`${corpus.name}: ${messages.length} changes, ${asked.length} queries`, [
    ['', 'Recall@3', 'Earlier half', 'Later half', 'Recall@10', 'Recall@3 shown'],
    ...rows.map(([name, figures]) => [name, ...figures.map((figure) => figure.toFixed(3))]),
  ])
}

/** Oldest first. The answers are the commits that closed a duplicate before the issue was filed. */
function withEarlierFixes({ questions }: Corpus, { index }: PastProject): Question[] {
  return questions
    .map(({ issue, answers }) => ({
      issue,
      answers: answers
        .flatMap((key) => index.history.changesOf({ names: [key] }))
        .filter(({ change, closes }) => closes && change.createdAt < issue.createdAt)
        .map(({ change }) => change.key),
    }))
    .filter(({ answers }) => answers.length > 0)
    .sort((a, b) => a.issue.createdAt - b.issue.createdAt)
}
