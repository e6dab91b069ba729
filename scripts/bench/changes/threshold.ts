// What the threshold must keep out, and what it must not, in histories of every size.
import { DAY_MS } from '@/lib/core/time'
import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import type { PastWork } from '@/lib/ranking/changes/history'
import { take } from '@/lib/ranking/hit'
import type { CorpusIssue } from '../corpus'
import { mean, percent, printTable } from '../figures'
import { isShown, keysOf } from '../quality'
import { pick, seeded } from '../random'
import type { LabelledSet } from './labelled'
import { lastChanges, rankEarlier } from './past-project'

const SIZES = [10, 100]
/** For each of a set's issues, at its date. */
const TRIALS = 8
const YEARS_LATER = 3
const LEAST_TITLE_WORDS = 5

export function printThreshold(sets: LabelledSet[]): void {
  const rows = sets.map((set) => {
    const { project } = set
    const strangers = sets
      .flatMap((other) => (other === set ? [] : other.asked))
      .map(({ issue }) => ({ ...issue, key: '' }))
    const shown = (past: PastWork, query: CorpusIssue): string[] =>
      keysOf(take(likeliestFirst(rankEarlier(past, project, query)), 3).filter(isShown))

    const cell = (size: number, pastAt: (date: number) => PastWork): string => {
      const random = seeded(1)
      const [answered, found]: [boolean[], boolean[]] = [[], []]
      for (const { issue } of set.asked) {
        const past = pastAt(issue.createdAt)
        const titled = project.changes
          .filter(({ committedAt }) => +committedAt < issue.createdAt)
          .slice(-size)
          .filter(({ title, isByBot }) => !isByBot && wordsOf(title).length >= LEAST_TITLE_WORDS)
        for (let trial = 0; trial < TRIALS; trial += 1) {
          const stranger = { ...pick(strangers, random), createdAt: issue.createdAt }
          answered.push(shown(past, stranger).length > 0)
          if (titled.length === 0) continue
          const { title, commit, committedAt } = pick(titled, random)
          const words = wordsOf(title)
          const almost = words.toSpliced(Math.floor(random() * words.length), 1).join(' ')
          const createdAt = +committedAt + YEARS_LATER * 365 * DAY_MS
          const query = { ...stranger, title: almost, createdAt }
          found.push(shown(past, query).includes(commit))
        }
      }
      return `${percent(mean(answered))} / ${percent(mean(found))}`
    }
    return [
      set.name,
      ...SIZES.map((size) => cell(size, (date) => lastChanges(project, size, date))),
      cell(Infinity, () => project.textAlone),
      cell(Infinity, () => project.index),
    ]
  })
  printTable('Strangers that get a change / old commits that almost their title finds', [
    ['', ...SIZES.map((size) => `${size} changes`), 'All', 'All, with the issues'],
    ...rows,
  ])
}

/** Less the ids of issues, which would give the commit away. */
function wordsOf(title: string): string[] {
  return title.split(' ').filter((word) => /^\D+$/.test(word))
}
