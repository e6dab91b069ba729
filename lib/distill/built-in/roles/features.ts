// What the words of a sentence, and its form, say of its role.
import { unique } from '@/lib/core/lists'
import { namesCode } from '../../subject-terms'
import type { Statement } from '../statements'
import { asInstruction, openingVerb } from '../wording/instruction'
import { verbOf } from '../wording/verbs'

const TOKEN = /`[^`]*`|[\p{L}\d_][\p{L}\d_'./()-]{0,80}|[?!]/gu
const NEGATION = /^(?:no|not|never|nothing|without|cannot)$/
/** The words after a "not" that it bears on. */
const NEGATED_WORDS = 3

export function featuresOf({ text, topic }: Pick<Statement, 'text' | 'topic'>): string[] {
  const plain = text.replaceAll('**', '').replaceAll('’', "'")
  const tokens = plain.replace(/n't\b/gi, ' not').match(TOKEN) ?? []
  const words = tokens.map(wordOf)
  const verb = openingVerb(plain)
  const isNegated = (at: number): boolean =>
    words.slice(Math.max(at - NEGATED_WORDS, 0), at).some((word) => NEGATION.test(word))

  return unique([
    ...words.map((word, at) => `${isNegated(at) ? '¬' : ''}${stemOf(word)}`),
    ...words.map((word, at) => `${words[at - 1] ?? '^'} ${word}`),
    ...words.flatMap((word) => (verbOf(word) ? `has:${verbOf(word)!.form}` : [])),
    ...(words.some((word) => NEGATION.test(word)) ? ['has:negation'] : []),
    ...(verb ? [`opens:${verb.form}`] : []),
    ...(asInstruction(plain) ? ['is:change'] : []),
    `ends:${/[?:]$/.exec(plain)?.[0] ?? ''}`,
    `length:${Math.round(Math.log2(words.length + 1))}`,
    `under:${topic}`,
  ])
}

/** Which file or which number it is has no bearing on the role. */
function wordOf(token: string): string {
  const word = token.replace(/[.'-]+$/, '')
  if (/\w(?:Error|Exception)\b/.test(word)) return 'error'
  if (namesCode(word)) return 'CODE'
  return /\d/.test(word) ? 'NUMBER' : word.toLowerCase().replace(/[()]/g, '')
}

function stemOf(word: string): string {
  return word.length > 4 ? word.replace(/(?:ing|ed|es|[es])$/, '') : word
}
