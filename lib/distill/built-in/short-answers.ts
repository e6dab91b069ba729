// Whatever its words, a short answer to a plain fault says why, and then what to do.
import type { Support } from '../distiller'
import { namesCode } from '../subject-terms'
import { causeScore, explanationAmong, fixScore, type Explanation } from './causes-and-fixes'
import type { Course } from './course'
import { isQuestion } from './passages'
import { isHedged, isPleasantry, isRequest, termsOf, type Remark } from './remarks'
import { ELSEWHERE, IN_A_REPLY, verdictOf } from './verdicts'
import { openingVerb } from './wording/instruction'

const SURE = 0.45
const LIKELY = 0.25
const FAINT = 0.15

/** Without `support`, it does not bear a finding out. */
export function readShortAnswer(course: Course): Explanation & { support?: Support } {
  const { fault, attempt, passedIn, around } = course
  const answers = attempt.remarks.filter(({ role }) => role === 'assistant')
  const told = (answers.length > 0 ? answers : attempt.remarks).filter(saysSomething)
  // What is said once the command passes tells how things are now, unless it is the only account.
  const isBeforePassing = ({ turn }: Remark): boolean => turn < passedIn
  const byRole = explanationAmong(attempt.remarks, {
    ...around,
    mayBeCause: told.some(isBeforePassing) ? isBeforePassing : undefined,
  })
  // A remark that got an answer and then a "that worked" was a complaint.
  const isThanked = (attempt.confirmation?.chances.works ?? 0) >= IN_A_REPLY
  const isPlain = fault.isPlain || (isThanked && fault.symptom && !isRequest(fault.symptom))
  if (!isPlain) return { ...byRole, support: supportOfAside(byRole, course) }
  const explanation = byPlace(byRole, told, course)
  const why = explanation.cause ? causeScore(explanation.cause) : 0
  const isFault = course.isEvident || isThanked || why >= LIKELY
  return { ...explanation, support: isFault ? supportOf(explanation, course) : undefined }
}

export function saysSomething(remark: Remark): boolean {
  const hasNoRole = remark.chances.other >= 0.9 && !remark.text.includes('`')
  const isTalk = hasNoRole || isPleasantry(remark) || isQuestion(remark)
  return !isTalk && termsOf(remark).size >= 2 && !verdictOf(remark, ELSEWHERE)
}

function byPlace(byRole: Explanation, told: Remark[], { attempt, passedIn }: Course): Explanation {
  const isTrusted = byRole.fix && (fixScore(byRole.fix) >= SURE || byRole.fix !== told[0])
  const last = told.slice(1).findLast((one) => causeScore(one) < SURE)
  // A remedy is known by the code that it names, if not by its form.
  const isRemedy = last && (namesCode(last.text) || (attempt.confirmation && !passedIn))
  const fix = isTrusted ? byRole.fix : isRemedy ? last : undefined

  const end = fix ? attempt.remarks.indexOf(fix) : Infinity
  const before = told.filter(
    (one) => attempt.remarks.indexOf(one) < end && (fix || !passedIn || one.turn < passedIn),
  )
  const { cause } = byRole
  if (cause && cause !== fix && (before.includes(cause) || causeScore(cause) >= LIKELY))
    return { cause, fix }
  const isAccount = (one: Remark): boolean =>
    !openingVerb(one.text)?.hasLeadIn && fixScore(one) < SURE
  return { cause: before.findLast(isAccount), fix }
}

function supportOf({ cause, fix }: Explanation, course: Course): Support | undefined {
  const { fault, attempt, passedIn } = course
  const why = cause ? causeScore(cause) : 0
  const how = fix ? fixScore(fix) : 0
  if (attempt.confirmation) return cause || how >= LIKELY ? 'confirmed' : undefined
  // An agent puts right many slips of its own, and explains only those that are worth a word.
  const isPaired = how >= SURE && why >= FAINT && cause?.block === fix?.block
  const isExplained = isPaired || why + (cause?.chances.symptom ?? 0) >= SURE
  const isWorthTelling = fault.symptom !== undefined || isExplained
  if (!isWorthTelling) return undefined
  // What was said before the command ever failed is about something else.
  if (passedIn) return cause && (fix ?? cause).turn > fault.failure!.turn ? 'confirmed' : undefined
  const isAnswer = cause && (fault.error || why >= LIKELY || fix?.text.includes('`'))
  if (!fix || (how < LIKELY && !isAnswer)) return undefined
  return isAnswer && !isHedged(cause) ? 'uncertain' : 'speculative'
}

/** Nobody complained, so the answer's own words have to make it plain. */
function supportOfAside({ cause, fix }: Explanation, { attempt }: Course): Support | undefined {
  if (!cause || !fix || fixScore(fix) < SURE) return undefined
  if (attempt.confirmation && causeScore(cause) >= SURE) return 'confirmed'
  return causeScore(cause) >= 0.7 && !isHedged(cause) ? 'uncertain' : undefined
}
