// How likely a reviewer is to approve a lesson, in log odds. "Learning from history" in
// docs/benchmarks.md says how the weights were set.
import { sum } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { subjectTerms } from '../subject-terms'
import { CONSTRAINT, TELLS_OF_COMMIT } from './commit-cues'
import type { ReadChange } from './stored-changes'

/** A chance of 70%. */
export const LEAST_WORTH = 0.85
/** These two are rules, since too few were labelled. A revert that gives its reason is rare. */
export const WORTH_OF_REVERT = 2.5
export const FIXED_TWICE = 1

const START = -1.2
const TERMS = { usual: 12, most: 25, weight: 0.8 }
/** A quiet repository ages by its changes, and not by the calendar. */
const AGE = { lossPerYear: 0.2, mostYears: 6, changesPerYear: 150 }

interface Told {
  cause: string
  /** Null if the subject has to serve as the remedy. */
  remedy: string | null
  /** It starts where the message does, so it leans on nothing that was left out. */
  isFromStart: boolean
  /** Something that was said between the cause and the remedy is left out. */
  hasGap: boolean
}

export function worthOfFix({ cause, remedy, isFromStart, hasGap }: Told): number {
  const signs: [boolean, number][] = [
    [isFromStart, 1.5],
    [hasGap, -0.5],
    [CONSTRAINT.test(cause), 0.7],
    [remedy !== null, 1.1],
    [remedy !== null && TELLS_OF_COMMIT.test(remedy), -0.7],
  ]
  const detail = Math.log(Math.min(subjectTerms(cause).size, TERMS.most) / TERMS.usual)
  return START + TERMS.weight * detail + sum(signs.map(([isThere, by]) => (isThere ? by : 0)))
}

export function lossByAge(change: ReadChange, newest: ReadChange): number {
  const years =
    Math.max(Number(newest.committedAt) - Number(change.committedAt), 0) / (365 * DAY_MS)
  const byChanges = (newest.position - change.position) / AGE.changesPerYear
  return AGE.lossPerYear * Math.min(years, byChanges, AGE.mostYears)
}
