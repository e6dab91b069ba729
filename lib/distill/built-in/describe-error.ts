import { shorten } from '@/lib/core/wording'
import type { Turn } from '@/lib/formats/conversations/transcript'
import type { Quote } from '@/lib/model/stored-conversation'
import type { Finding, Support } from '../distiller'
import { codeOfFix } from './artifacts'
import { causeScore, passageOfCause, passageOfFix, type Explanation } from './causes-and-fixes'
import type { Failure } from './failures'
import { quoteOf } from './passages'
import type { Remark } from './remarks'
import { chancesOf } from './roles/roles'
import { asSymptom } from './wording/complaint'
import { guidanceOf } from './wording/guidance'
import { openingVerb } from './wording/instruction'
import { lessonTitle } from './wording/lesson-title'
import { asCause } from './wording/standalone'

export interface Diagnosis extends Explanation {
  /** An issue's own. */
  title?: string
  symptom?: Remark
  failure?: Failure
  /** The error's own words. */
  error: string
  /** All that was said about it, in order. The cause and the fix are among them. */
  remarks: Remark[]
  edits?: string[]
  support: Support
  proof: Quote[]
}

const COMMAND_LENGTH = 60
const TASK_OPENING =
  /^(?:(?:critical|urgent|blocker|bug|fix|\[\w+\]|(?:\w+ )?[A-Z]{0,3}\d[\d.]*):? +(?<=[:\]] ))+/i
const TRIVIAL =
  /\b(?:typos?|misspel\w+|spelling|whitespace|(?:misleading|outdated|stale) comment|merge conflicts?|missing (?:import|semicolon|comma|bracket)|unused (?:import|variable)|(?:assertions?|snapshots?|expectations?) to (?:match|check|expect))\b|\b\d+ ?px\b/i
/** A test that is written before its code. */
const MEANT_TO_FAIL =
  /\bfail\w* as expected\b|\b(?:not|\w+n't) (?:been )?(?:exist|implemented|written) yet\b/i

/** Nothing, if there is no telling what to do about it. */
export function describeError(diagnosis: Diagnosis, turns: Turn[]): Finding | undefined {
  const { symptom, failure, error, remarks, edits = [], support, proof } = diagnosis
  const cause = diagnosis.cause && passageOfCause(diagnosis.cause, remarks, diagnosis.fix)
  const fix = diagnosis.fix && passageOfFix(diagnosis.fix, remarks, diagnosis.cause)
  const reasons = cause?.map(({ text }) => asCause(text)) ?? []
  const [why = ''] = reasons
  const leadIn = remarks[remarks.findIndex((one) => one === fix?.[0]) - 1]?.text ?? ''
  const { guidance, how } = guidanceOf({ fix, edits, why, leadIn }, turns)
  if (!guidance) return undefined

  const complaint = symptom ? asSymptom(symptom.text, failure !== undefined) : ''
  const ran = failure ? `\`${shorten(failure.command, COMMAND_LENGTH)}\` fails.` : ''
  const seen = complaint || ran
  // In a short exchange the cause is known by its place, and in an issue only by how it reads.
  const isSure = !diagnosis.title || (diagnosis.cause && causeScore(diagnosis.cause) >= 0.6)
  const named = diagnosis.title?.replace(TASK_OPENING, '')
  const fault = named === undefined ? seen : tellsOfFault(named) ? named : ''
  const title = lessonTitle({ seen: fault, why: isSure ? why : '', how, named })
  const isSeenElsewhere = title.includes(seen.slice(0, -1)) || cause?.includes(symptom!)
  // As it was said: the cause has lost a label such as "That's a typo:".
  const said = diagnosis.title ? why : (cause?.[0].text ?? '')
  const isPassing = TRIVIAL.test(`${said} ${how}`) || (failure && MEANT_TO_FAIL.test(why))

  return {
    content: {
      kind: 'error',
      title,
      summary: why,
      body: reasons.length > 1 ? reasons.join(' ') : '',
      appliesWhen: isSeenElsewhere ? '' : seen,
      guidance,
      signature: error,
    },
    quotes: [
      ...(symptom && !cause?.includes(symptom) ? [quoteOf([symptom], turns, 'symptom')] : []),
      ...(cause ? [quoteOf(cause, turns, 'cause')] : []),
      ...(fix ? [quoteOf(fix, turns, 'fix')] : []),
      ...proof,
    ],
    support,
    artifacts: codeOfFix(title, edits, fix && fix[0].turn > 1 ? turns[fix[0].turn - 1] : undefined),
    flaw: isPassing ? 'one-off' : undefined,
    drawnFrom: remarks.map(({ text }) => text),
  }
}

function tellsOfFault(title: string): boolean {
  const isSentence = !openingVerb(title) && !title.includes(': ')
  return isSentence && chancesOf({ text: title, topic: 'other' }).symptom >= 0.25
}
