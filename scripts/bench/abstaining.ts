// Whether a report's threshold holds for trackers and queries of every size.
import { inBatches } from '@/lib/core/lists'
import type { Candidate, Hit } from '@/lib/ranking/hit'
import type { Corpus, CorpusIssue, Question } from './corpus'
import { mean, percent, positionOf, printTable, recallAt } from './figures'
import { indexOf, type Mode } from './library'
import { isShown, keysOf, strangersTo, topTen } from './quality'
import { pick, sample, seeded } from './random'

const QUESTIONS = 300
const STRANGERS = 300
const TEN_PAGES = 30_000
const SIZES = [10, 100, Infinity]

type Reshape = (issue: CorpusIssue, filler: CorpusIssue[]) => CorpusIssue

const LENGTHS: Record<string, Reshape> = {
  'three words': (issue) => {
    const words = issue.title.split(/\s+/).filter((word) => word.length > 3)
    return { ...issue, title: words.slice(0, 3).join(' '), body: '' }
  },
  'as written': (issue) => issue,
  'ten pages': (issue, filler) => {
    const random = seeded(issue.title.length + 1)
    let { body } = issue
    while (body.length < TEN_PAGES) body += `\n\n${pick(filler, random).body.slice(0, 2000)}`
    return { ...issue, body }
  },
}

interface Trial {
  own: { answers: string[]; hits: Hit<Candidate>[] }[]
  strangers: Hit<Candidate>[][]
}

export async function benchAbstaining(corpora: Corpus[], modes: Mode[]): Promise<void> {
  if (corpora.length < 2) return console.log('\nAbstaining needs two corpora or more.')
  const rows: string[][] = []
  for (const mode of modes) {
    for (const size of SIZES) {
      const trials = await runTrials(corpora, size, mode)
      rows.push([mode.name, size === Infinity ? 'whole' : String(size), ...trials.map(describe)])
    }
  }
  printTable('Recall@3, that of the hits shown, and strangers answered', [
    ['Ranking', 'Tracker', ...Object.keys(LENGTHS)],
    ...rows,
  ])
}

function describe({ own, strangers }: Trial): string {
  const recall = (keep: (hit: Hit<Candidate>) => boolean): string =>
    recallAt(
      3,
      own.map(({ answers, hits }) => positionOf(answers, keysOf(hits.filter(keep)))),
    ).toFixed(2)
  const answered = mean(strangers.map((hits) => hits.some(isShown)))
  return `${recall(() => true)} / ${recall(isShown)} / ${percent(answered)}`
}

/** One trial for each length of query, over all the corpora. */
async function runTrials(corpora: Corpus[], size: number, mode: Mode): Promise<Trial[]> {
  const trials = Object.keys(LENGTHS).map((): Trial => ({ own: [], strangers: [] }))
  for (const corpus of corpora) {
    const strangers = strangersTo(corpus, corpora, STRANGERS)
    const libraries = librariesOf(corpus, size)
    for (const [number, { issues, questions }] of libraries.entries()) {
      const index = await indexOf(issues)
      const itsStrangers = strangers
        .filter((_, at) => at % libraries.length === number)
        .map((issue, at) => ({
          ...issue,
          createdAt: questions[at % questions.length]!.issue.createdAt,
        }))

      for (const [at, reshape] of Object.values(LENGTHS).entries()) {
        const rankAll = async (queries: CorpusIssue[]): Promise<Hit<Candidate>[][]> => {
          const reshaped = queries.map((query) => reshape(query, strangers))
          return (await mode.prepare(index, reshaped)).map((query) => topTen(index, query))
        }
        const own = await rankAll(questions.map(({ issue }) => issue))
        trials[at]!.own.push(...own.map((hits, of) => ({ hits, answers: questions[of]!.answers })))
        trials[at]!.strangers.push(...(await rankAll(itsStrangers)))
      }
    }
  }
  return trials
}

/** Libraries of that size, or the whole corpus. A fifth of each answers one of its questions. */
function librariesOf(
  corpus: Corpus,
  size: number,
): { issues: CorpusIssue[]; questions: Question[] }[] {
  const random = seeded(3)
  const questions = sample(corpus.questions, QUESTIONS, random)
  if (size >= corpus.issues.length) return [{ issues: corpus.issues, questions }]
  const byKey = new Map(corpus.issues.map((issue) => [issue.key, issue]))
  return inBatches(questions, size / 5).map((batch) => {
    const issues = new Set(batch.flatMap(({ answers }) => byKey.get(answers[0]!) ?? []))
    while (issues.size < size) issues.add(pick(corpus.issues, random))
    return { issues: [...issues], questions: batch }
  })
}
