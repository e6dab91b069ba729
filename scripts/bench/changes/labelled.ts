// Fits and checks the chance that a change helps, on model-labelled pairs from three repositories.
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { appRoot } from '@/lib/core/app-root'
import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import { CHANCE_WEIGHTS, type ChanceWeights } from '@/lib/ranking/chance/weights'
import type { PastWork } from '@/lib/ranking/changes/history'
import { take, type ChangeCandidate, type Hit } from '@/lib/ranking/hit'
import {
  amountsOf,
  printCalibration,
  printWeights,
  UNIT_WEIGHTS,
  weightsWithout,
  type Example,
} from '../chance/fit'
import type { CorpusIssue } from '../corpus'
import { mean, printTable } from '../figures'
import { isShown } from '../quality'
import { lastChanges, rankEarlier, type PastProject } from './past-project'

/** The starts of commits' ids. */
const commits = z.array(z.string())
const labelsSchema = z.record(
  z.string(),
  z.object({
    /** "corpus" or "files", under the repository's name, or else a folder among the samples. */
    issuesIn: z.string(),
    asked: z.array(
      z.object({ issue: z.string(), helps: commits, harmless: commits, noise: commits }),
    ),
  }),
)
type Labelled = z.infer<typeof labelsSchema>[string]['asked'][number]
type Label = 'helps' | 'harmless' | 'noise'
type Pair = Hit<ChangeCandidate> & { label: Label }

export interface LabelledSet {
  name: string
  project: PastProject
  asked: { issue: CorpusIssue; labels: Labelled }[]
}

/** Each issue was also asked of only so many changes, as in a young repository. */
const FEW_CHANGES = 40

export function readLabels(): z.infer<typeof labelsSchema> {
  const file = path.join(appRoot(), 'scripts', 'bench', 'changes', 'labels.json')
  return labelsSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')))
}

export function printChance(sets: LabelledSet[]): void {
  const examples = sets.flatMap(examplesOf)
  const heldOut = (set: LabelledSet): ChanceWeights =>
    weightsWithout(set.name, examples, 'changes', 'lexical')
  const cell = (issues: Pair[][]): string => {
    const shown = issues.flatMap((pairs) => pairs.filter(isShown).slice(0, 3))
    const helped = issues.filter((pairs) => pairs.some(({ label }) => label === 'helps'))
    const isQuiet = (pairs: Pair[]): boolean =>
      pairs.filter(isShown).every(({ label }) => label !== 'noise')
    return [
      shown.map(({ label }) => label !== 'noise'),
      helped.map((pairs) => pairs.some((pair) => pair.label === 'helps' && shown.includes(pair))),
      issues.filter((pairs) => !helped.includes(pairs)).map(isQuiet),
    ]
      .map((outcomes) => mean(outcomes).toFixed(2))
      .join(' / ')
  }
  const ask = (set: LabelledSet, past: PastWork, weights: ChanceWeights): Pair[][] =>
    set.asked.map((asked) => pairsOf(past, set, asked, weights))

  printTable('Related changes: precision / issues helped / quiet', [
    ['', 'Text alone, fitted without it', 'With links, the same', 'With links, weights in use'],
    ...sets.map((set) => [
      set.name,
      cell(ask(set, set.project.textAlone, heldOut(set))),
      cell(ask(set, set.project.index, heldOut(set))),
      cell(ask(set, set.project.index, CHANCE_WEIGHTS)),
    ]),
  ])
  printCalibration(
    'Their calibration, with links, by weights fitted without the repository',
    sets
      .flatMap((set) => ask(set, set.project.index, heldOut(set)).flat())
      .filter(({ label }) => label !== 'harmless')
      .map(({ chance, label }) => ({ chance: chance!.value, helps: label === 'helps' })),
  )
  printWeights(examples, 'changes', 'lexical')
}

/** Without issues, since what a linked issue adds is a rule. */
function examplesOf(set: LabelledSet): Example[] {
  return set.asked
    .flatMap((asked) =>
      [set.project.textAlone, lastChanges(set.project, FEW_CHANGES, asked.issue.createdAt)].flatMap(
        (past) => pairsOf(past, set, asked, UNIT_WEIGHTS),
      ),
    )
    .filter(({ label }) => label !== 'harmless')
    .map(({ label, chance }) => ({
      from: set.name,
      helps: label === 'helps',
      weight: 1,
      amounts: amountsOf(chance!),
    }))
}

/** Those of the ten best hits that have a label. */
function pairsOf(
  past: PastWork,
  { project }: LabelledSet,
  { issue, labels }: LabelledSet['asked'][number],
  chanceWeights: ChanceWeights,
): Pair[] {
  const ranking = rankEarlier(past, project, { ...issue, chanceWeights })
  return take(likeliestFirst(ranking), 10).flatMap((hit) => {
    const label = (['helps', 'harmless', 'noise'] as const).find((name) =>
      labels[name].some((start) => hit.item.key.startsWith(start)),
    )
    return label ? [{ ...hit, label }] : []
  })
}
