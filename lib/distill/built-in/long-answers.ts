// In a long stretch of work, some sentence always sounds like a cause and some like a fix.
import type { Support } from '../distiller'
import { causeScore, explanationAmong, fixScore, type Explanation } from './causes-and-fixes'
import type { Course } from './course'
import { countShared, fallsShort, termsOf, type Remark } from './remarks'

const LEAST_SCORE = 0.55

/** The two have to bear on each other, and on what was edited. */
export function readLongAnswer(course: Course): Explanation & { support?: Support } {
  const { attempt, around, hasTools, passedIn } = course
  const { cause, fix } = explanationAmong(attempt.remarks, {
    ...around,
    // It ends by telling what was done.
    madeFrom: attempt.remarks.at(-1)!.turn,
    mayBeCause: (remark) => tellsOfDefect(remark, course),
  })
  if (!cause || !fix || fixScore(fix) < LEAST_SCORE) return { cause, fix }
  const ties =
    countShared(fix, termsOf(cause)) +
    Number(Math.abs(cause.block - fix.block) <= 2) +
    Number(countShared(cause, around.edits) >= 4)
  const isProven = attempt.confirmation !== undefined || passedIn > 0
  const isCarriedOut = isProven || !hasTools || countShared(fix, around.edits) >= 2
  if (ties < 3 || !isCarriedOut) return { cause, fix }
  return { cause, fix, support: isProven ? 'confirmed' : 'uncertain' }
}

/** Much of it tells how things work. A defect is where they fall short. */
function tellsOfDefect(remark: Remark, { around, isEvident }: Course): boolean {
  if (causeScore(remark) < LEAST_SCORE) return false
  const isSure = causeScore(remark) >= 0.8
  const isOfFault = isEvident && countShared(remark, around.fault) > 0
  const isOfEdits = countShared(remark, around.edits) >= 3
  return fallsShort(remark.text) ? isSure || isOfFault || isOfEdits : isSure && isOfFault
}
