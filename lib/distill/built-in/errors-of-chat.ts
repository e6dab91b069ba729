import type { Turn } from '@/lib/formats/conversations/transcript'
import type { Quote } from '@/lib/model/stored-conversation'
import type { Finding, Support } from '../distiller'
import { causeScore } from './causes-and-fixes'
import { courseOf, type Course } from './course'
import { describeError } from './describe-error'
import { exchangesOf } from './exchanges'
import { faultsOf } from './faults-of-chat'
import { readLongAnswer } from './long-answers'
import { quoteOf, type ParsedTranscript } from './passages'
import { countShared } from './remarks'
import { readShortAnswer, saysSomething } from './short-answers'
import { ELSEWHERE, isRepeated, verdictOf } from './verdicts'

/** In sentences. */
const SHORT_ANSWER = 9
const PLAIN_CAUSE = 0.45

/** Each error, with the fix that finally worked. */
export function errorsOfChat(parsed: ParsedTranscript): Finding[] {
  const { turns } = parsed
  return faultsOf(exchangesOf(parsed)).flatMap((fault) =>
    fault.attempts
      .filter(({ remarks }) => remarks.length > 0)
      .flatMap((attempt) => findingOf(courseOf(fault, attempt, turns), turns) ?? []),
  )
}

function findingOf(course: Course, turns: Turn[]): Finding | undefined {
  const { fault, attempt, edits, around, passedIn } = course
  const { symptom, failure, error } = fault
  const { remarks } = attempt
  const isShort = lengthOf(course) <= SHORT_ANSWER && (course.isEvident || !course.hasTools)
  const { cause, fix, support } = isShort ? readShortAnswer(course) : readLongAnswer(course)
  // In a long answer, the cause may be of something that turned up on the way.
  const isAsked = isShort || (cause && countShared(cause, around.fault) > 0)
  const asked = isAsked ? { symptom, failure, error } : { error: '' }
  const diagnosis = { ...asked, remarks, cause, fix, edits }

  const failedIn = failure && failure.lastTurn > failure.turn && !passedIn ? failure.lastTurn : 0
  const failsAgain = !attempt.confirmation && fix !== undefined && failedIn > fix.turn
  if (attempt.isRefuted || failsAgain) {
    const isOfFault = fault.isPlain || support !== undefined
    const refuted = describeError({ ...diagnosis, support: 'speculative', proof: [] }, turns)
    return refuted && isOfFault ? { ...refuted, flaw: 'refuted' } : undefined
  }
  if (!support) return undefined
  const borneOut = { support: raised(support, course, fix?.turn), proof: proofOf(course, turns) }
  return describeError({ ...diagnosis, ...borneOut }, turns)
}

/** Where a failure is explained and then passes, "Let me look" makes the answer no harder to read. */
function lengthOf({ fault, attempt: { remarks }, passedIn }: Course): number {
  const isExplained = remarks.some(
    (one) =>
      one.turn > (fault.failure?.turn ?? 0) &&
      one.turn < passedIn &&
      causeScore(one) >= PLAIN_CAUSE,
  )
  return (isExplained ? remarks.filter(saysSomething) : remarks).length
}

/** By a person who saw it work several times, or by the assistant's own word that it works. */
function raised(support: Support, { attempt }: Course, fixTurn = Infinity): Support {
  const { confirmation, remarks } = attempt
  if (confirmation && isRepeated(confirmation)) return 'repeated'
  const isChecked = remarks.some(
    (one) => one.turn >= fixTurn && verdictOf(one, ELSEWHERE) === 'works',
  )
  return support === 'uncertain' && isChecked ? 'clear' : support
}

function proofOf({ attempt, passedIn }: Course, turns: Turn[]): Quote[] {
  if (attempt.confirmation) return [quoteOf([attempt.confirmation], turns, 'confirmation')]
  const [command] = turns[passedIn - 1]?.text.split('\n') ?? []
  return command ? [{ turn: passedIn, text: command, shows: 'confirmation' }] : []
}
