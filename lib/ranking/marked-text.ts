import { oneLine, shorten } from '@/lib/core/wording'
import { withoutMarks } from '@/lib/markdown/prose'
import { analyse, findTerms } from './analyse'
import type { Explanation } from './explanation'

export type MarkedText = { text: string; isMatch: boolean }[]

export interface MarkedDocument {
  title: MarkedText
  /** The sentences that match most, in their own order. */
  excerpts: MarkedText[]
}

const MAX_EXCERPTS = 5
const EXCERPT_LENGTH = 220
const MAX_READ = 200_000
const SENTENCE = new RegExp(
  String.raw`\S.{0,${EXCERPT_LENGTH}}?(?:[.!?](?=\s)|[。！？]|$)|\S.{0,${EXCERPT_LENGTH}}(?=\s)|\S{1,${EXCERPT_LENGTH}}`,
  'gmu',
)

/** Marks the words that a score came from. */
export function markMatches(
  { title, body }: { title: string; body: string },
  { parts }: Explanation,
): MarkedDocument {
  // For a near spelling, the query's word and the hit's are different terms.
  const terms = new Set(
    parts.flatMap(({ term, stem }) => [stem ?? '', analyse(term)[0]?.term ?? '']),
  )
  const text = withoutMarks(body.slice(0, MAX_READ).replaceAll('\\n', '\n'))
  const sentences = (text.match(SENTENCE) ?? [])
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
    .map((sentence) => mark(oneLine(sentence), terms))
  const strength = (sentence: MarkedText): number =>
    new Set(sentence.filter(({ isMatch }) => isMatch).map(({ text }) => text)).size
  const best = sentences.toSorted((a, b) => strength(b) - strength(a)).slice(0, MAX_EXCERPTS)
  return {
    title: mark(shorten(title, EXCERPT_LENGTH), terms),
    excerpts: sentences.filter((sentence) => best.includes(sentence)),
  }
}

function mark(text: string, terms: ReadonlySet<string>): MarkedText {
  const pieces: MarkedText = []
  let reached = 0
  for (const [start, end] of findTerms(text, terms)) {
    if (end <= reached) continue
    const last = pieces.at(-1)
    if (last && start <= reached) last.text += text.slice(reached, end)
    else {
      pieces.push({ text: text.slice(reached, start), isMatch: false })
      pieces.push({ text: text.slice(start, end), isMatch: true })
    }
    reached = end
  }
  return [...pieces, { text: text.slice(reached), isMatch: false }].filter(
    ({ text }) => text !== '',
  )
}
