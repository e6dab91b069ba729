// The quote of an entry that has no passages to choose from.
import { sentencesOf } from '@/lib/markdown/prose'
import { adviceOf } from '@/lib/model/entry-gist'
import type { Room } from './excerpt'
import { lengthOf, plainQuote, quoteOf, type Quote } from './quote'
import type { Passage } from './score-passages'
import { asSentence, forbids, standsAlone, withoutPointer } from './wording'

/** So much of a passage's start tells that a line was taken from it. */
const START_LENGTH = 30

/** It leaves out what the title has said, unless that would start it in the middle of a sentence. */
export function usualLineOf(entry: Parameters<typeof adviceOf>[0]): string {
  const whole = adviceOf({ ...entry, title: '' })
  const rest = adviceOf(entry)
  const cutOff = whole.endsWith(rest) ? whole.slice(0, whole.length - rest.length) : ''
  return rest === '' || /^$|[.!?:。]\s*$/.test(cutOff) ? rest : whole
}

/** The line may be the body's first paragraph, which its heading or its example gives another meaning. */
export function quoteOfLine(line: string, passages: Passage[], { length, hasCode }: Room): Quote {
  const source = passages.find(({ text }) => line.startsWith(text.slice(0, START_LENGTH)))
  if (source && forbids(source.caption)) return plainQuote(`${source.caption} ${line}`, length)
  if (source?.role === 'aside' && source.headings.length > 0) return []

  const sentences = sentencesOf(line)
  const last = sentences.pop() ?? ''
  if (standsAlone(last)) return plainQuote(line, length)
  const leadIn = passages.find(({ text, code }) => code && text.endsWith(last))
  if (leadIn && hasCode) {
    const parts = passages.filter(({ block }) => block === leadIn.block)
    const withExample = quoteOf(passages, parts, leadIn)
    if (lengthOf(withExample) <= length) return withExample
  }
  const finished = withoutPointer(last)
  const kept = standsAlone(finished) ? [...sentences, asSentence(finished)] : sentences
  return plainQuote(kept.join(' '), length)
}
