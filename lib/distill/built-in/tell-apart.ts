// One message may complain of two faults. The answer shows it, by dealing with each in turn.
import { causeScore, fixScore } from './causes-and-fixes'
import { splitClaims } from './clauses'
import { errorInSpeech } from './error-lines'
import { countShared, isRequest, judged, termsOf, wordCount, type Remark } from './remarks'

export interface Share {
  symptom: Remark
  remarks: Remark[]
}

const MAX_FAULTS = 5
const LEAST_COMPLAINT = 0.25
const LEAST_FIX = 0.3
const LEAST_CAUSE = 0.25
const ORDINALS = ['first|former', 'second|latter|other', 'third', 'fourth', 'fifth'].map(
  (words) => new RegExp(`^(?:${words})\\b|\\bthe (?:${words})(?:[,:]| one| issue| problem)`, 'i'),
)

export function claimsOf(remark: Remark): Remark[] {
  const claims = splitClaims(remark)
  return claims.length > 1 ? claims.map((claim) => judged(claim)) : [remark]
}

export function symptomScore({ topic, text, chances }: Remark): number {
  if (topic === 'aside' || wordCount(text) < 2) return 0
  return errorInSpeech(text) ? 1 : chances.symptom + chances.fails
}

/** In a request, what reads as a cause tells of something wrong too. */
export function complaintScore(remark: Remark): number {
  const score = symptomScore(remark)
  return score && score + remark.chances.cause * 0.7
}

/** Each complaint with its part of the answer. Empty unless several have a fix of their own. */
export function tellApart(message: Remark[], answer: Remark[]): Share[] {
  const least = message.length <= MAX_FAULTS ? 0 : LEAST_COMPLAINT
  const complaints = message
    .flatMap(claimsOf)
    .filter((one) => termsOf(one).size >= 2 && !isRequest(one) && complaintScore(one) > least)
    .slice(0, MAX_FAULTS)
  if (complaints.length < 2 || complaints.every((one) => complaintScore(one) < LEAST_COMPLAINT))
    return []
  const shares = complaints.map((symptom) => ({
    symptom,
    remarks: [] as Remark[],
    terms: new Set(termsOf(symptom)),
    hasFix: false,
  }))

  let current = shares[0]!
  for (const remark of answer) {
    const at = indexMeant(
      remark,
      shares.map(({ terms }) => terms),
    )
    const isNextItem = remark.block !== current.remarks.at(-1)?.block
    const isCause = causeScore(remark) > Math.max(LEAST_CAUSE, fixScore(remark))
    const startsAnew = current.hasFix && (isCause || (isNextItem && fixScore(remark) < LEAST_FIX))
    const unanswered = startsAnew ? shares.find(({ remarks }) => remarks.length === 0) : undefined
    const isMidThought = !current.hasFix && current.remarks.at(-1)?.block === remark.block
    if (!(isMidThought && fixScore(remark) >= LEAST_FIX))
      current = shares[at] ?? unanswered ?? current
    current.remarks.push(remark)
    current.hasFix ||= fixScore(remark) >= LEAST_FIX
    if (causeScore(remark) >= LEAST_CAUSE)
      for (const term of termsOf(remark)) current.terms.add(term)
  }

  const answered = shares.filter(({ hasFix }) => hasFix)
  const isExplained = ({ remarks }: Share): boolean =>
    remarks.some((one) => fixScore(one) < LEAST_FIX && one.chances.other < 0.8)
  // Two steps of one fix may each echo another sentence of one complaint.
  const areApart = answered.every(isExplained) || !answered.some(isExplained)
  return answered.length > 1 && areApart ? answered : []
}

/** Which of several subjects a remark is about, by its number or its words. -1 if that is unclear. */
export function indexMeant(remark: Remark, subjects: Set<string>[]): number {
  const numbered = ORDINALS.findIndex((ordinal) => ordinal.test(remark.text))
  if (numbered >= 0 && numbered < subjects.length) return numbered
  const counts = subjects.map((terms) => countShared(remark, terms))
  const most = Math.max(...counts)
  return most > 0 && counts.indexOf(most) === counts.lastIndexOf(most) ? counts.indexOf(most) : -1
}
