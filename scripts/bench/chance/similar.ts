// Fits and checks the chance that an earlier issue helps, on model-labelled pairs from six trackers.
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { appRoot } from '@/lib/core/app-root'
import { unique } from '@/lib/core/lists'
import { USUAL_THRESHOLDS } from '@/lib/ranking/chance/weights'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { readTracker, type Corpus } from '../corpus'
import { mean, printTable } from '../figures'
import { indexOf, type Mode } from '../library'
import {
  amountsOf,
  chanceFor,
  printCalibration,
  printWeights,
  UNIT_WEIGHTS,
  weightsWithout,
  type Example,
} from './fit'

const keys = z.array(z.string())
/** By a corpus's name, or a tracker's folder among the samples. */
const pairsSchema = z.record(
  z.string(),
  z.array(
    z.object({
      issue: z.string(),
      /** It is asked of only this many issues before it, as in a young tracker. */
      among: z.number().optional(),
      helps: keys,
      harmless: keys,
      noise: keys,
    }),
  ),
)
type Labelled = z.infer<typeof pairsSchema>[string][number]
type Pair = Example & { asked: Labelled; isHarmless: boolean }

export async function benchSimilar(
  corpora: Corpus[],
  modes: Mode[],
  samples: string,
): Promise<void> {
  const file = path.join(appRoot(), 'scripts', 'bench', 'chance', 'issue-pairs.json')
  const labels = Object.entries(pairsSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8'))))
  for (const mode of modes) {
    const pairs: Pair[] = []
    for (const [name, issues] of labels) {
      const corpus =
        corpora.find((one) => one.name === name) ?? (await readTracker(path.join(samples, name)))
      pairs.push(...(await pairsOf(corpus, issues, mode)))
    }
    report(pairs, mode)
  }
}

async function pairsOf(corpus: Corpus, labelled: Labelled[], mode: Mode): Promise<Pair[]> {
  const issues = corpus.issues.toSorted((a, b) => a.createdAt - b.createdAt)
  const whole = await indexOf(issues)
  const pairs: Pair[] = []
  for (const asked of labelled) {
    const { among, helps, harmless, noise } = asked
    const issue = issues.find(({ key }) => key === asked.issue)!
    const earlier = issues.filter(({ createdAt }) => createdAt < issue.createdAt)
    const known = [...helps, ...harmless, ...noise]
    const index = among ? await indexOf([...earlier.slice(-among), issue]) : whole
    const [query] = await mode.prepare(index, [{ ...issue, chanceWeights: UNIT_WEIGHTS }])
    for (const { item, chance } of rankIssues(index.issues, query!, ({ key }) =>
      known.includes(key),
    )) {
      const label = { helps: helps.includes(item.key), isHarmless: harmless.includes(item.key) }
      pairs.push({ from: corpus.name, asked, ...label, weight: 1, amounts: amountsOf(chance!) })
    }
  }
  return pairs
}

function report(pairs: Pair[], { name: mode }: Mode): void {
  const examples = pairs.filter(({ isHarmless }) => !isHarmless)
  const judged = unique(pairs.map(({ from }) => from)).flatMap((tracker) => {
    const weights = weightsWithout(tracker, examples, 'issues', mode).issues[mode]
    return pairs
      .filter(({ from }) => from === tracker)
      .map((pair) => ({ ...pair, chance: chanceFor(pair, weights) }))
  })
  const unhelped = unique(pairs.map(({ asked }) => asked)).filter(({ helps }) => helps.length === 0)
  const rows = Object.entries(USUAL_THRESHOLDS.issues).map(([output, threshold]) => {
    const shown = judged.filter(({ chance }) => chance >= threshold)
    const noise = shown.filter(({ helps, isHarmless }) => !helps && !isHarmless)
    const outcomes = [
      shown.map((pair) => !noise.includes(pair)),
      judged.filter(({ helps }) => helps).map((pair) => shown.includes(pair)),
      unhelped.map((issue) => noise.every(({ asked }) => asked !== issue)),
    ]
    return [output, ...outcomes.map((list) => mean(list).toFixed(2))]
  })
  printTable(`Similar issues, ${mode}, each tracker by weights fitted without it`, [
    ['In a', 'precision', 'recall', 'quiet'],
    ...rows,
  ])
  printCalibration(
    'Their calibration',
    judged.filter(({ isHarmless }) => !isHarmless),
  )
  printWeights(examples, 'issues', mode)
}
