// The part that a sentence plays in a conversation, judged by two small fitted classifiers.
import { sum } from '@/lib/core/lists'
import type { Statement } from '../statements'
import { featuresOf } from './features'
import weights from './weights.json' with { type: 'json' }

export const ROLES = [
  'symptom',
  'cause',
  'fix',
  'works',
  'fails',
  'relapse',
  'rule',
  'decision',
  'other',
] as const
export type Role = (typeof ROLES)[number]

/** They add up to 1. */
export type Chances = Record<Role, number>

/** An input to a classifier: its name, and its amount. */
export type Input = [string, number]

/** For each input, its weight for each role, in hundredths. */
export type Weights = Map<string, number[]>

const read = (stored: Record<string, string>): Weights =>
  new Map(Object.entries(stored).map(([name, row]) => [name, row.split(' ').map(Number)]))
const BY_WORDS = read(weights.words)
const BY_MEANING = read(weights.meaning)

/** The part that meaning has in a judgment, where there is a vector. */
const SHARE_OF_MEANING = 0.4

export function chancesOf(
  statement: Pick<Statement, 'text' | 'topic'>,
  vector?: Int8Array,
): Chances {
  const byWords = scoresOf(wordInputs(statement), BY_WORDS)
  const scores = vector ? blend(byWords, scoresOf(meaningInputs(vector), BY_MEANING)) : byWords
  return Object.fromEntries(softmax(scores).map((chance, at) => [ROLES[at], chance])) as Chances
}

export function wordInputs(statement: Pick<Statement, 'text' | 'topic'>): Input[] {
  const features = featuresOf(statement)
  // Otherwise a long sentence would be surer of its role for its length alone.
  const amount = 2 / features.length ** 0.25
  return [['', 1], ...features.map((name): Input => [name, amount])]
}

export function meaningInputs(vector: Int8Array): Input[] {
  const scale = 8 / (Math.hypot(...vector) || 1)
  return [['', 1], ...Array.from(vector, (value, at): Input => [String(at), value * scale])]
}

export function scoresOf(inputs: Input[], weightsOf: Weights): number[] {
  const scores = ROLES.map(() => 0)
  for (const [name, amount] of inputs)
    weightsOf.get(name)?.forEach((weight, at) => (scores[at]! += (weight * amount) / 100))
  return scores
}

export function blend(byWords: number[], byMeaning: number[]): number[] {
  return byWords.map((score, at) => score + SHARE_OF_MEANING * (byMeaning[at]! - score))
}

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores)
  const powers = scores.map((score) => Math.exp(score - highest))
  const total = sum(powers)
  return powers.map((power) => power / total)
}
