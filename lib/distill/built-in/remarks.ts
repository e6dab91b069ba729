import { inBatches } from '@/lib/core/lists'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { namesCode, subjectTerms } from '../subject-terms'
import { clausesOf } from './clauses'
import type { ReadMeanings } from './roles/meanings'
import { chancesOf, type Chances } from './roles/roles'
import type { Statement } from './statements'
import { openingVerb } from './wording/instruction'

/** A sentence or a clause, with the chance of each role that it may play. */
export interface Remark extends Statement {
  chances: Chances
}

/** The model takes milliseconds for each, so a long transcript's earlier ones go by words. */
const MAX_EMBEDDED = 500
const JUDGED_AT_ONCE = 100
const SURELY_NO_ROLE = 0.95
const HEDGE =
  /\b(?:may(?:be)?|might|perhaps|possibl[ey]|probabl[ey]|likely|suspect\w*|could be|not sure|unclear|unknown|I (?:think|guess|wonder)|seems? (?:to|like))\b/i

export async function remarksOf(
  turns: Turn[],
  isIssue: boolean,
  meaningsOf: ReadMeanings,
  signal: AbortSignal,
): Promise<Remark[]> {
  const byWords: Remark[] = []
  for (const batch of inBatches(clausesOf(turns, isIssue), JUDGED_AT_ONCE)) {
    byWords.push(...batch.map((clause) => judged(clause)))
    await yieldToRequests()
  }
  // On issues, which say much the same things in the same words, the model measured no better.
  if (isIssue) return byWords
  const doubtful = byWords.filter(
    ({ topic, chances }) => topic !== 'aside' && chances.other < SURELY_NO_ROLE,
  )
  const texts = [...new Set(doubtful.map(({ text }) => text))].slice(-MAX_EMBEDDED)
  const meanings = await meaningsOf(texts, signal)
  return byWords.map((one) => (meanings.has(one.text) ? judged(one, meanings.get(one.text)) : one))
}

export function judged(statement: Statement, vector?: Int8Array): Remark {
  return { ...statement, chances: chancesOf(statement, vector) }
}

export function isHedged({ text, topic }: Statement): boolean {
  return topic === 'guess' || HEDGE.test(text)
}

/** It keeps the talk going, and is too short to say anything. */
export function isPleasantry({ text }: Statement): boolean {
  return wordCount(text) <= 3 && !namesCode(text) && !openingVerb(text)
}

/** An order, or a question other than "why?". */
export function isRequest({ text }: Statement): boolean {
  return openingVerb(text)?.form === 'base' || (text.endsWith('?') && !/\bwhy\b/i.test(text))
}

/** It denies or limits something, as an account of a defect does and a description does not. */
export function fallsShort(text: string): boolean {
  return /\b(?:not|never|no|but|without|only|instead|too|caus\w+)\b|n't\b/i.test(text)
}

export function wordCount(text: string): number {
  return text.split(/\s+/).length
}

export const termsOf = once(({ text }: Statement) => subjectTerms(text))

/** Works it out the first time that it is asked of a sentence. */
export function once<Said extends Statement, Value>(
  compute: (said: Said) => Value,
): (said: Said) => Value {
  const known = new WeakMap<Said, Value>()
  return (said) => {
    if (!known.has(said)) known.set(said, compute(said))
    return known.get(said)!
  }
}

export function countShared(statement: Statement, terms: Set<string>): number {
  return [...termsOf(statement)].filter((term) => terms.has(term)).length
}
