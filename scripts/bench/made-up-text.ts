import type { CorpusIssue } from './corpus'
import { pick, seeded, type Random } from './random'

const SYLLABLES = [...'bdfgklmnprtvz'].flatMap((consonant) =>
  [...'aiou'].map((vowel) => consonant + vowel),
)
const LABELS = Array.from({ length: 30 }, (_, number) => `area-${number}`)
const TEN_YEARS = 10 * 365 * 86_400_000
/** Texts come back to their own words. */
const REPEATED = 0.3

/** A word from a Zipf–Mandelbrot law with no last word, so the vocabulary grows with the text. */
function word(random: Random): string {
  let rank = Math.floor(40 * ((1 - random()) ** -2 - 1)) + SYLLABLES.length
  let spelled = ''
  for (; rank > 0; rank = Math.floor(rank / SYLLABLES.length))
    spelled += SYLLABLES[rank % SYLLABLES.length]
  return spelled
}

/** Between a third of the usual length and three times it. */
export function madeUpText(usualWords: number, random: Random): { title: string; body: string } {
  const words = Array.from({ length: 6 }, () => word(random))
  const length = usualWords * 3 ** (2 * random() - 1)
  while (words.length < length) words.push(random() < REPEATED ? pick(words, random) : word(random))
  return { title: words.slice(0, 6).join(' '), body: words.slice(6).join(' ') }
}

export function madeUpIssues(count: number, seed = 1): CorpusIssue[] {
  const random = seeded(seed)
  return Array.from({ length: count }, (_, at) => ({
    key: `SHOP-${at + 1}`,
    ...madeUpText(70, random),
    labels: [pick(LABELS, random)],
    type: '',
    createdAt: Date.UTC(2016, 0) + Math.round((at / count) * TEN_YEARS),
  }))
}

/** It stands in for a model's, where only the time matters. */
export function madeUpVector(random: Random): number[] {
  return Array.from({ length: 384 }, () => Math.round(200 * random()) - 100)
}
