// Follows each fault through a chat: the complaint or the failing command, each try, and the verdict.
import { subjectTerms } from '../subject-terms'
import { fixScore } from './causes-and-fixes'
import { errorInSpeech } from './error-lines'
import type { Exchange } from './exchanges'
import type { Failure } from './failures'
import { isQuestion } from './passages'
import { countShared, isPleasantry, isRequest, termsOf, type Remark } from './remarks'
import { claimsOf, complaintScore, indexMeant, symptomScore, tellApart } from './tell-apart'
import { ELSEWHERE, IN_A_REPLY, isRelapse, verdictOf } from './verdicts'
import { openingVerb } from './wording/instruction'

/** What was said and done about a fault, up to a verdict. */
export interface Attempt {
  remarks: Remark[]
  firstTurn: number
  lastTurn: number
  hasFix: boolean
  isRefuted?: boolean
  confirmation?: Remark
}

export interface Fault {
  symptom?: Remark
  error: string
  failure?: Failure
  /** Otherwise it is a fault only if the answer plainly treats it as one. */
  isPlain: boolean
  attempts: Attempt[]
}

type Stretch = Pick<Attempt, 'remarks' | 'firstTurn' | 'lastTurn'> & { failure?: Failure }

const PLAIN_SYMPTOM = 0.35
const FAINT_SYMPTOM = 0.15
const LIKELY_COMPLAINT = 0.25
const LEAST_FIX = 0.35
/** A verdict comes at the start of a reply. */
const OPENING_REMARKS = 4
/** And a question at the end of an answer. */
const CLOSING_REMARKS = 3
/** In sentences. Talk that has gone on for so long with no fix has moved on. */
const MAX_UNFIXED = 150

export function faultsOf(exchanges: Exchange[]): Fault[] {
  const faults: Fault[] = []
  let current: Fault[] = []
  let lastPlain: Fault[] = []
  for (const exchange of exchanges) {
    const opening = exchange.request.slice(0, OPENING_REMARKS)
    const isUntried = !current.some((fault) => latest(fault).hasFix)
    const reachesBack =
      !current.some(({ isPlain }) => isPlain) && (isUntried || opening.some(isRelapse))
    const judgedOnes = reachesBack && lastPlain.length > 0 ? lastPlain : current
    const { refuted, rest } = takeVerdicts(judgedOnes, exchange, judgedOnes !== current)

    if (refuted.length > 0) {
      for (const fault of refuted) fault.attempts.push(attemptIn(exchange, []))
      current = refuted
      carryOn(current, exchange, rest)
    } else if (current.length > 0 && staysOnSubject(rest, exchange, current)) {
      carryOn(current, exchange, rest)
    } else {
      const opened = faultsOpenedIn(exchange, rest)
      for (const fault of opened) faults.push(fault)
      // What follows is a reply to how the answer ended.
      current = opened.filter((fault) => latest(fault).lastTurn === exchange.lastTurn)
    }
    if (current.some(({ isPlain }) => isPlain)) lastPlain = current
  }
  return faults
}

function latest({ attempts }: Fault): Attempt {
  return attempts.at(-1)!
}

/** Marks what the message confirms or refutes, and gives back whatever else it says. */
function takeVerdicts(
  faults: Fault[],
  { request, text }: Exchange,
  isEarlier: boolean,
): { refuted: Fault[]; rest: Remark[] } {
  const subjects = faults.map(subjectOf)
  const refuted = new Set<Fault>()
  const confirmed = new Set<Fault>()
  const rest = request.filter((remark, at) => {
    if (at >= OPENING_REMARKS || faults.length === 0) return true
    const claims = claimsOf(remark)
    const isMixed = new Set(claims.map((one) => verdictOf(one, IN_A_REPLY) ?? '')).size > 1
    const isAboutSeveral = faults.length > 1 || (isMixed && /\bbut\b/.test(remark.text))
    const verdicts = (isAboutSeveral ? claims : [remark]).map((claim) => {
      const meant = faults[indexMeant(claim, subjects)]
      const isErrorAgain = faults.some(({ error }) => error && claim.text.includes(error))
      const verdict = verdictOf(claim, isErrorAgain ? ELSEWHERE : IN_A_REPLY)
      // After "that worked", trouble with something else is a new fault.
      const isOfAnother = !meant && confirmed.size > 0 && termsOf(claim).size > 2
      if (verdict === 'fails' && isOfAnother) return undefined
      for (const fault of meant ? [meant] : faults) {
        if (verdict === 'fails' && (meant || !confirmed.has(fault) || faults.length === 1))
          refuted.add(fault)
        if (verdict !== 'works' || isEarlier) continue
        confirmed.add(fault)
        latest(fault).confirmation = claim
      }
      return verdict
    })
    return verdicts.includes(undefined) && !verdicts.includes('fails')
  })
  // Whatever words come with it, the same error again says that the fix did not work.
  for (const fault of faults)
    if (fault.error && latest(fault).hasFix && !confirmed.has(fault) && text.includes(fault.error))
      refuted.add(fault)
  for (const fault of refuted) latest(fault).isRefuted = true
  return { refuted: [...refuted], rest }
}

function subjectOf({ symptom, error }: Fault): Set<string> {
  return subjectTerms(`${symptom?.text ?? ''} ${error}`)
}

/** Until there is a fix, the talk goes on about the fault. After it, only "go ahead" or "why?" does. */
function staysOnSubject(rest: Remark[], { text }: Exchange, faults: Fault[]): boolean {
  const said = rest.filter((one) => !isPleasantry(one) && one.chances.works < IN_A_REPLY)
  const isRelated = (one: Remark): boolean =>
    faults.some((fault) => countShared(one, subjectOf(fault)) > 0)
  const isSettled = faults.some((fault) => latest(fault).hasFix || latest(fault).confirmation)
  if (!faults.some(isWorthFollowing)) return said.length === 0 && !errorInSpeech(text)
  if (isSettled)
    return (
      !errorInSpeech(text) &&
      said.every(
        (one) =>
          symptomScore(one) < PLAIN_SYMPTOM &&
          (isQuestion(one)
            ? /^(?:\w+,? )?(?:why|how come|what (?:was|caused))\b/i.test(one.text)
            : termsOf(one).size <= 1),
      )
    )
  const isNewSubject = (one: Remark): boolean =>
    !isRelated(one) && (one.chances.symptom >= 0.6 || openingVerb(one.text)?.hasLeadIn === false)
  const isLong = faults.some((fault) => latest(fault).remarks.length > MAX_UNFIXED)
  return !isLong && !said.some(isNewSubject)
}

/** It is beyond doubt, or the answer has asked about it. */
function isWorthFollowing(fault: Fault): boolean {
  const { isPlain, error, failure, symptom } = fault
  const isSure = error !== '' || failure !== undefined || (symptom?.chances.symptom ?? 0) >= 0.6
  const { hasFix, confirmation, remarks } = latest(fault)
  return (
    isPlain &&
    (isSure ||
      (hasFix && confirmation !== undefined) ||
      remarks.slice(-CLOSING_REMARKS).some((one) => one.turn !== symptom?.turn && isQuestion(one)))
  )
}

function carryOn(faults: Fault[], exchange: Exchange, request: Remark[]): void {
  const subjects = faults.map(subjectOf)
  let fault = faults[0]!
  for (const remark of [...request, ...exchange.answer]) {
    fault = faults[indexMeant(remark, subjects)] ?? fault
    const attempt = latest(fault)
    // Once a fix is confirmed, what follows may explain it, and is not it.
    const isFix = fixScore(remark) >= LEAST_FIX
    if (attempt.confirmation && attempt.hasFix && isFix) continue
    attempt.remarks.push(remark)
    attempt.hasFix ||= isFix
  }
  for (const one of faults) {
    if (!latest(one).confirmation) latest(one).lastTurn = exchange.lastTurn
    if (faults.length > 1) continue
    one.failure ??= exchange.failures[0]
    one.error ||= errorInSpeech(exchange.text) || (one.failure?.error ?? '')
  }
}

/** Someone who tells how things are, and asks for nothing, mostly tells of trouble. */
function mayComplain(remark: Remark): boolean {
  const isLikely =
    symptomScore(remark) >= FAINT_SYMPTOM && complaintScore(remark) >= LIKELY_COMPLAINT
  return isLikely && !isRequest(remark) && !isPleasantry(remark)
}

function faultsOpenedIn(exchange: Exchange, request: Remark[]): Fault[] {
  const shares = tellApart(request, exchange.answer)
  if (shares.length > 0) {
    const subjects = shares.map(({ symptom }) => termsOf(symptom))
    const failureOf = (at: number): Failure | undefined =>
      exchange.failures.find(({ command, error }) =>
        [...subjectTerms(`${command} ${error}`)].some(
          (term) => subjects.findIndex((terms) => terms.has(term)) === at,
        ),
      )
    return shares.map(({ symptom, remarks }, at) => ({
      symptom,
      error: errorInSpeech(symptom.text) || (failureOf(at)?.error ?? ''),
      failure: failureOf(at),
      isPlain: true,
      attempts: [attemptIn(exchange, remarks)],
    }))
  }

  const error = errorInSpeech(exchange.text)
  const complaint =
    request.find((one) => symptomScore(one) >= PLAIN_SYMPTOM) ?? request.find(mayComplain)
  const [likeliest] = request
    .filter((one) => !isPleasantry(one))
    .sort((a, b) => symptomScore(b) - symptomScore(a))
  const isComplaint = complaint !== undefined || error !== ''
  return stretchesOf(exchange).map(({ failure, ...stretch }, at) => {
    const isAsked = at === 0 && (isComplaint || !failure)
    const told = isAsked ? request.filter((one) => one !== (complaint ?? likeliest)) : []
    const from = isAsked ? 0 : failure!.turn
    const remarks = [...told, ...stretch.remarks.filter(({ turn }) => turn > from)]
    return {
      symptom: isAsked ? (complaint ?? likeliest) : undefined,
      error: (isAsked && error) || (failure?.error ?? ''),
      failure,
      isPlain: isAsked ? isComplaint : true,
      attempts: [attemptIn(stretch, remarks)],
    }
  })
}

/** A command that fails once the one before it has come to pass is another fault. */
function stretchesOf({ failures, answer, firstTurn, lastTurn }: Exchange): Stretch[] {
  const starts: Failure[] = []
  for (const failure of failures) {
    const before = starts.at(-1)
    if (!before || (before.passedIn ?? Infinity) <= failure.turn) starts.push(failure)
    // One that never passes was a wrong turning, if another is then put right.
    else if (!before.passedIn && failure.passedIn) starts[starts.length - 1] = failure
  }
  let next = 0
  return (starts.length > 0 ? starts : [undefined]).map((failure, at) => {
    const end = (starts[at + 1]?.turn ?? lastTurn + 1) - 1
    const from = next
    while (next < answer.length && answer[next]!.turn <= end) next += 1
    const remarks = answer.slice(from, next)
    return { failure, remarks, firstTurn: at === 0 ? firstTurn : failure!.turn, lastTurn: end }
  })
}

function attemptIn(
  { firstTurn, lastTurn }: Pick<Exchange, 'firstTurn' | 'lastTurn'>,
  remarks: Remark[],
): Attempt {
  return { remarks, firstTurn, lastTurn, hasFix: remarks.some((one) => fixScore(one) >= LEAST_FIX) }
}
