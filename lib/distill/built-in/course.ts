import type { Turn } from '@/lib/formats/conversations/transcript'
import { subjectTerms } from '../subject-terms'
import { isEdit } from './failures'
import type { Attempt, Fault } from './faults-of-chat'

/** What happened during one attempt at a fault, apart from what was said. */
export interface Course {
  fault: Fault
  attempt: Attempt
  edits: string[]
  around: { fault: Set<string>; edits: Set<string>; fixFrom: number }
  /** The turn in which the failing command passed, or 0. */
  passedIn: number
  hasTools: boolean
  /** There is no doubt that something was wrong. */
  isEvident: boolean
}

const MAX_EDITS = 20
const EDIT_LENGTH = 2000
const SURE_SYMPTOM = 0.45

export function courseOf(fault: Fault, attempt: Attempt, turns: Turn[]): Course {
  const { symptom, error, failure } = fault
  const passedIn = failure?.passedIn && failure.passedIn >= attempt.firstTurn ? failure.passedIn : 0
  const span = turns.slice(attempt.firstTurn - 1, attempt.lastTurn)
  const edits = (failure && passedIn ? turns.slice(failure.lastTurn, passedIn) : span)
    .filter(isEdit)
    .slice(-MAX_EDITS)
    .map(({ text }) => text)
  return {
    fault,
    attempt,
    edits,
    around: {
      fault: subjectTerms(`${symptom?.text ?? ''} ${error}`),
      edits: subjectTerms(edits.map((edit) => edit.slice(0, EDIT_LENGTH)).join('\n')),
      fixFrom: failure && passedIn && failure.lastTurn > failure.turn ? failure.lastTurn : 0,
    },
    passedIn,
    hasTools: span.some(({ role }) => role === 'action'),
    isEvident: passedIn > 0 || error !== '' || (symptom?.chances.symptom ?? 0) >= SURE_SYMPTOM,
  }
}
