import type { Turn } from '@/lib/formats/conversations/transcript'
import { statementsOf, type Statement } from './statements'
import { asInstruction } from './wording/instruction'

const BEFORE_ADVICE = /[;:,] (?:so |and |but )?|,? so | ?[—–] ?| --? /g
const BETWEEN_CLAIMS = /; |, (?:and|but|plus|while|though|whereas) | (?:but|and also) /g
const BEFORE_LOWER_CASE = /(?<=[\w)-]{4}\.) (?=[a-z])/g
const LEAST_WORDS = 4

export function clausesOf(turns: Turn[], isIssue: boolean): Statement[] {
  return statementsOf(turns, isIssue).flatMap(splitSentences).flatMap(splitOffAdvice)
}

/** A sentence that opens with a command's name has no capital. */
function splitSentences(statement: Statement): Statement[] {
  return splitAt(statement, BEFORE_LOWER_CASE, (right) => right.split(' ').length >= LEAST_WORDS)
}

/** "The pool is too small, so raise it" is a cause and a fix. */
function splitOffAdvice(statement: Statement): Statement[] {
  if (asInstruction(statement.text)) return [statement]
  return splitAt(statement, BEFORE_ADVICE, (right, gap) => {
    // After a bare comma, a verb mostly goes on with a list.
    const mayBeOrder = !/^, (?:and |but )?$/.test(gap) || /^(?:I|we|you)\b/i.test(right)
    return mayBeOrder && !/^\S+(?: \S+){0,7} now /.test(right) && asInstruction(right) !== null
  })
}

/** "The import works, but the export hangs" says two things. */
export function splitClaims(statement: Statement): Statement[] {
  return splitAt(statement, BETWEEN_CLAIMS, (right) => right.split(' ').length >= 3, 2)
}

function splitAt(
  statement: Statement,
  gaps: RegExp,
  startsClause: (right: string, gap: string) => boolean,
  leastWords = LEAST_WORDS,
): Statement[] {
  const { text, start } = statement
  for (const { index, 0: gap } of masked(text).matchAll(gaps)) {
    const [left, right] = [text.slice(0, index), text.slice(index + gap.length)]
    if (left.split(' ').length >= leastWords && startsClause(right, gap))
      return [
        { ...statement, text: left },
        { ...statement, text: right, start: start + index + gap.length },
      ]
  }
  return [statement]
}

/** The same length, with nothing to cut at inside code, quotes or brackets. */
export function masked(text: string): string {
  return text.replace(/`[^`]*`|\([^()]*\)|"[^"]*"/g, (span) => 'x'.repeat(span.length))
}
