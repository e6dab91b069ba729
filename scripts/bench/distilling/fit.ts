// Fits the weights by which the built-in distiller judges a sentence's role.
import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { groupBy } from '@/lib/core/lists'
import { PROBE } from '@/lib/distill/built-in/roles/meanings'
import {
  blend,
  meaningInputs,
  ROLES,
  scoresOf,
  softmax,
  wordInputs,
  type Input,
  type Role,
  type Weights,
} from '@/lib/distill/built-in/roles/roles'
import type { Embedder } from '@/lib/search/embeddings/embedder'
import { printTable } from '../figures'
import type { Sentence } from './sentences'

interface Example {
  inputs: Input[]
  role: Role
  weight: number
}

const WEIGHTS_FILE = 'lib/distill/built-in/roles/weights.json'
const ROUNDS = 100
const STEP = 0.3
const PULL_TO_ZERO = { words: 1.5, meaning: 2.5 }
/** The written examples stand for all plain chat, which the real texts have little of. */
const WEIGHT_OF_WRITTEN = 3
const WEIGHT_OF_OTHER = 0.6
/** A word of the real texts counts only if so many projects use it, so none's own jargon does. */
const LEAST_PROJECTS = 3
const FOLDS = 4

export async function fitRoles(
  sentences: Sentence[],
  embedder: Pick<Embedder, 'embed'>,
): Promise<void> {
  const [probe, ...vectors] = await embedder.embed([PROBE, ...sentences.map(({ text }) => text)])
  const isGeneral = generalInputs(sentences)
  const rows = sentences.map((sentence, at) => {
    const { role, project } = sentence
    const weight = (project ? 1 : WEIGHT_OF_WRITTEN) * (role === 'other' ? WEIGHT_OF_OTHER : 1)
    return {
      ...sentence,
      words: { role, weight, inputs: wordInputs(sentence).filter(isGeneral) },
      meaning: { role, weight, inputs: meaningInputs(vectors[at]!) },
    }
  })
  const fitBoth = (some: typeof rows): Record<'words' | 'meaning', Weights> => ({
    words: fit(
      some.map(({ words }) => words),
      PULL_TO_ZERO.words,
    ),
    meaning: fit(
      some.map(({ meaning }) => meaning),
      PULL_TO_ZERO.meaning,
    ),
  })

  const judged = Array.from({ length: FOLDS }, (_, fold) => {
    const { words, meaning } = fitBoth(rows.filter(({ group }) => group % FOLDS !== fold))
    return rows
      .filter(({ group }) => group % FOLDS === fold)
      .map((row) => {
        const byWords = scoresOf(row.words.inputs, words)
        const byBoth = blend(byWords, scoresOf(row.meaning.inputs, meaning))
        return { role: row.role, guesses: [likeliest(byWords), likeliest(byBoth)] }
      })
  }).flat()
  printTable('F1 on sentences that were left out of the fit', [
    ['Role', 'Sentences', 'Words', 'Words and meaning'],
    ...ROLES.map((role) => {
      const { length } = judged.filter((one) => one.role === role)
      const f1 = (at: number): string => {
        const guessed = judged.filter(({ guesses }) => guesses[at] === role)
        const right = guessed.filter((one) => one.role === role)
        return ((2 * right.length) / (guessed.length + length)).toFixed(2)
      }
      return [role, length, f1(0), f1(1)]
    }),
  ])

  const { words, meaning } = fitBoth(rows)
  const stored = { words: written(words), meaning: written(meaning), probe: probe!.join(' ') }
  fs.writeFileSync(path.join(appRoot(), WEIGHTS_FILE), `${JSON.stringify(stored, null, 2)}\n`)
}

function generalInputs(sentences: Sentence[]): (input: Input) => boolean {
  const uses = sentences.flatMap((sentence) =>
    wordInputs(sentence).map(([name]) => ({ name, project: sentence.project })),
  )
  const byName = groupBy(uses, ({ name }) => name)
  return ([name]) => {
    const all = byName.get(name)!
    const projects = new Set(all.map(({ project }) => project))
    const isWritten = projects.has('') && (all.length > 1 || !name.includes(' '))
    return isWritten || projects.size >= LEAST_PROJECTS
  }
}

/** Multinomial logistic regression, by gradient descent with a step for each weight (AdaGrad). */
function fit(examples: Example[], pull: number): Weights {
  const zeros = (): number[] => ROLES.map(() => 0)
  const names = new Set(examples.flatMap(({ inputs }) => inputs.map(([name]) => name)))
  const cells = new Map(
    Array.from(names, (name) => [name, { weights: zeros(), slopes: zeros(), squares: zeros() }]),
  )
  const rows = examples.map((example) => ({
    ...example,
    terms: example.inputs.map(([name, amount]) => ({ cell: cells.get(name)!, amount })),
  }))
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { terms, role, weight } of rows) {
      const scores = zeros()
      for (const { cell, amount } of terms)
        for (let at = 0; at < ROLES.length; at += 1) scores[at]! += cell.weights[at]! * amount
      const errors = softmax(scores).map((chance, at) => chance - Number(ROLES[at] === role))
      for (const { cell, amount } of terms)
        for (let at = 0; at < ROLES.length; at += 1)
          cell.slopes[at]! += weight * errors[at]! * amount
    }
    for (const { weights, slopes, squares } of cells.values())
      for (let at = 0; at < ROLES.length; at += 1) {
        const slope = slopes[at]! + pull * weights[at]!
        squares[at]! += slope ** 2
        weights[at]! -= (STEP * slope) / (Math.sqrt(squares[at]!) || 1)
        slopes[at] = 0
      }
  }
  return new Map(
    Array.from(cells, ([name, { weights }]) => [name, weights.map((one) => Math.round(100 * one))]),
  )
}

function likeliest(scores: number[]): Role {
  return ROLES[scores.indexOf(Math.max(...scores))]!
}

function written(weights: Weights): Record<string, string> {
  const rows = Array.from(weights, ([name, row]) => [name, row.join(' ')] as const)
  return Object.fromEntries(rows.sort(([a], [b]) => (a < b ? -1 : 1)))
}
