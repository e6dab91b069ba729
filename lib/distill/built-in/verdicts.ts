// Whether a remark that follows a fix says that it worked.
import { isQuestion } from './passages'
import { isRequest, wordCount, type Remark } from './remarks'

export type Verdict = 'works' | 'fails'

/** A reply to a fix is mostly a verdict on it, so there it takes less to be read as one. */
export const IN_A_REPLY = 0.35
export const ELSEWHERE = 0.6
const SUPPOSED =
  /\b(?:if|whether|until|should|not sure|will|going to)\b|'ll\b|^(?:\w+, )?\w+ing (?:it|that|now)\b/i
/** The command may pass, and the person still not have it. */
const UNDONE =
  /^(?:no\W+)?(?:please |I )?(?:(?:revert|undo|roll back|back out) (?:it|that|this)\b|reverted(?: it| that)?\W*$)/i
const AS_BEFORE = /\b(?:still|again|same)\b/i

export function verdictOf(remark: Remark, least: number): Verdict | undefined {
  const { works, fails, relapse, symptom } = remark.chances
  if (least === IN_A_REPLY && remark.role === 'user' && UNDONE.test(remark.text)) return 'fails'
  if (remark.topic === 'aside' || isQuestion(remark) || SUPPOSED.test(remark.text)) return undefined
  // A whole sentence that asks for nothing and finds no fault is more likely still.
  const isReport = least === IN_A_REPLY && wordCount(remark.text) >= 4 && !isRequest(remark)
  if (works >= (isReport ? least / 2 : least) && works > fails + relapse && works > symptom)
    return 'works'
  const against = fails + relapse + (AS_BEFORE.test(remark.text) ? symptom : 0)
  return against >= Math.max(least, symptom, works) ? 'fails' : undefined
}

/** A fault that had seemed to be fixed is back. */
export function isRelapse({ chances }: Remark): boolean {
  return chances.relapse >= 0.4
}

export function isRepeated({ text }: Remark): boolean {
  return /\b(?:twice|(?:two|three|four|five|ten|several|many|[2-9]|\d\d+) (?:times|runs|nights|days)|consistently)\b/i.test(
    text,
  )
}
