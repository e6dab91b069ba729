import { oneLine } from '@/lib/core/wording'
import type { Turn } from '@/lib/formats/conversations/transcript'
import type { Quote } from '@/lib/model/stored-conversation'
import { subjectTerms } from '../subject-terms'
import type { Remark } from './remarks'
import type { Statement } from './statements'
import { verbOf } from './wording/verbs'

/** Sentences that follow one another in a turn. */
export type Passage = [Statement, ...Statement[]]

/** What a finder is given. */
export interface ParsedTranscript {
  turns: Turn[]
  statements: Remark[]
}

const MAX_PASSAGE_LENGTH = 700
/** The stars of `2**32` and `**kwargs` stay. Bold text may run on past its sentence. */
const BOLD = /(?<!\w)\*\*([^*]{1,900})\*\*(?!\w)|^\*\*(?=\p{Lu}\p{Ll})|\*\*$/gu
const LINKING_WORD =
  /(?:also|and|so|ok(?:ay)?|actually|please|oh|btw|hey|hmm+|ugh|one more thing)[,:.!]?/
/** Without the punctuation these may be part of what is said: "No emails go out". */
const OPENER =
  /(?:no|yes|well|ah|hi|hello|(?:hey|hi|hello) \w+|team|all|folks|(?:good )?morning|anyway|separately|first(?: problem)?|second(?:ly)?|unrelated|by the way|(?:another|next|other|second|two|different) (?:thing|issue|problem|bug|question)s?|(?:scratch|forget) that|on second thoughts?)(?:[,:!]| ?[—–]| -)/
const FILLER = new RegExp(`^(?:(?:${OPENER.source}|${LINKING_WORD.source})\\s+)+`, 'i')

/** A statement with those after it, for as long as they `belong` and the passage stays short. */
export function passageFrom<Said extends Statement>(
  first: Said,
  among: Said[],
  belongs: (next: Said) => boolean,
): Passage {
  const passage: Passage = [first]
  for (let at = among.indexOf(first) + 1; at < among.length; at += 1) {
    const next = among[at]!
    const isShort = next.start + next.text.length - first.start <= MAX_PASSAGE_LENGTH
    if (next.turn !== first.turn || !isShort || !belongs(next)) break
    passage.push(next)
  }
  return passage
}

export function quoteOf(passage: Passage, turns: Turn[], shows: Quote['shows']): Quote {
  const { turn, start } = passage[0]
  const last = passage.at(-1)!
  return { turn, shows, text: turns[turn - 1]!.text.slice(start, last.start + last.text.length) }
}

export function textOfPassage(passage: Statement[]): string {
  return passage.map(({ text }) => asSentence(text)).join(' ')
}

/** Without the words that only tie it to the talk around it, and able to stand by itself. */
export function asSentence(text: string): string {
  const words = oneLine(text)
    .replace(BOLD, '$1')
    .replace(FILLER, '')
    .replace(/[,;:]$/, '')
  const [, first = ''] = /^([a-z]+)(?:'[a-z]+)?[\s,]/.exec(words) ?? []
  // A short word that English does not have is a command, such as npm.
  const isWord = first.length > 3 || (first && (verbOf(first) || subjectTerms(first).size === 0))
  const opened = isWord ? words[0]!.toUpperCase() + words.slice(1) : words
  return /[.!?…]["']?$/.test(opened) ? opened : `${opened}.`
}

export function isQuestion({ text }: Statement): boolean {
  return text.endsWith('?')
}
