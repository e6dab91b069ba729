// Picks the passages that tell a fault's cause and its fix, in an issue or in a chat.
import { isQuestion, passageFrom, type Passage } from './passages'
import { countShared, isHedged, once, termsOf, wordCount, type Remark } from './remarks'
import { asCause, asFix, pointsBack } from './wording/standalone'

/** What the cause and the fix are likely to have words in common with. */
export interface Surroundings {
  /** The complaint, and the error's own words. */
  fault: Set<string>
  edits?: Set<string>
  /** A fix that was told before this turn was tried, and did not work. */
  fixFrom?: number
  /** A fix that was told from this turn on was made, and one before it only planned. */
  madeFrom?: number
  mayBeCause?: (remark: Remark) => boolean
}

export interface Explanation {
  cause?: Remark
  fix?: Remark
}

const LEAST_SCORE = 0.12
const CANDIDATES = 6
const MAX_STEPS = 3
/** What is done beside a fix. */
const PAPERWORK =
  /^\S+ (?:[^\s,]+ ){0,4}?(?:tests?|test cases?|coverage|docs?|documentation|README|changelog|comments?|logging)(?:$|[.,:;]| (?:for|that|to (?:cover|verify|reflect)|covering|in|and|with|\W|\w+_))|^Add `?test/i
/** It looks into something, or breaks off before it has said what to do. */
const NO_CHANGE =
  /^(?:Look|Read|Block (?:on|until)|Commit|Push|Compare|Collect|Copy \w+:|Check (?!.* (?:before|first|instead))|Validate that|Implement the plan|Update the plan)\b|\b(?:to|by|with|check|that)\.$/
const TELLS_OF_MENDING =
  /^(?:(?:I|we)\S* )?(?:fixed|replaced)\b(?!.*\b(?:was|were|because)\b)|\b(?:is|are) now\b|^(?:the|this) (?:fix|change) \w+s\b|^(?:identify|investigate|determine)\b/i

const fixOf = once(({ text }: Remark) => asFix(text))

export function causeScore(remark: Remark): number {
  const { topic, text, chances } = remark
  if (topic === 'aside' || topic === 'plan' || isQuestion(remark) || wordCount(text) < 4) return 0
  if (topic !== 'cause' && (fixOf(remark).isInstruction || TELLS_OF_MENDING.test(text))) return 0
  const score = topic === 'cause' ? 0.5 + chances.cause / 2 : chances.cause
  return isHedged(remark) ? score * 0.7 : score
}

export function fixScore(remark: Remark): number {
  const { topic, text, chances } = remark
  if (topic === 'aside' || isQuestion(remark) || wordCount(text) < 2) return 0
  const fix = fixOf(remark)
  const isPaperwork = fix.isInstruction && PAPERWORK.test(fix.text)
  if (isPaperwork || NO_CHANGE.test(fix.text) || /^(?:re-?)?ran /i.test(text))
    return chances.fix / 4
  const score = topic === 'fix' ? 0.3 + 0.7 * chances.fix : chances.fix
  return fix.isInstruction ? 0.25 + 0.75 * score : score * 0.6
}

/** The two are chosen together, since a fix that is told with a cause is that cause's. */
export function explanationAmong(remarks: Remark[], around: Surroundings): Explanation {
  const {
    fault,
    edits = new Set<string>(),
    fixFrom = 0,
    madeFrom = 0,
    mayBeCause = () => true,
  } = around
  const causes = best(remarks.filter(mayBeCause), causeScore, (one) => {
    const isWhole = !pointsBack(asCause(one.text)) && !one.text.endsWith(':')
    const isFinal = one.topic === 'cause' && one.turn >= madeFrom
    return nearness(one, fault) + (isWhole ? 0.15 : 0) + (isFinal ? 0.2 : 0)
  })
  // What is announced as the fix comes first under that heading.
  const announced = new Set(
    remarks.filter((one, at) => one.topic === 'fix' && remarks[at - 1]?.section !== one.section),
  )
  const fixes = best(
    remarks.filter(({ turn }) => turn >= fixFrom),
    fixScore,
    (one) =>
      nearness(one, fault) +
      nearness(one, edits) +
      substanceOf(one) +
      (one.turn >= madeFrom ? 0.2 : 0) +
      (announced.has(one) ? 0.25 : 0),
  )
  const pairs = causes.flatMap((cause) =>
    fixes
      .filter((fix) => fix.remark !== cause.remark)
      .map((fix) => ({
        cause: cause.remark,
        fix: fix.remark,
        score: cause.score + fix.score + bondOf(cause.remark, fix.remark),
      })),
  )
  const [pair] = pairs.sort((a, b) => b.score - a.score)
  if (pair) return pair
  return (fixes[0]?.score ?? 0) >= (causes[0]?.score ?? 0)
    ? { fix: fixes[0]?.remark }
    : { cause: causes[0]?.remark }
}

/** With the sentence that it points back at, and those that go on with it. */
export function passageOfCause(cause: Remark, remarks: Remark[], fix?: Remark): Passage {
  const before = remarks[remarks.indexOf(cause) - 1]
  const needsBefore = pointsBack(asCause(cause.text)) && before?.block === cause.block
  const first = needsBefore && before !== fix && wordCount(before.text) > 3 ? before : cause
  const goesOn = (next: Remark): boolean =>
    (cause.topic === 'cause' || cause.text.endsWith(':')
      ? next.section === cause.section
      : next.block === cause.block) && causeScore(next) > Math.max(fixScore(next), 0.25)
  return passageFrom(first, remarks, (next) => next === cause || (next !== fix && goesOn(next)))
}

/** With the other steps of the same change, from the first on. */
export function passageOfFix(fix: Remark, remarks: Remark[], cause?: Remark): Passage {
  const isStep = (one?: Remark): one is Remark =>
    one?.section === fix.section &&
    one !== cause &&
    Math.abs(one.block - fix.block) < MAX_STEPS &&
    fixScore(one) >= (one.block === fix.block ? 0.35 : 0.55) &&
    fixOf(one).isInstruction
  const before = remarks[remarks.indexOf(fix) - 1]
  const first = isStep(before) && before.block === fix.block ? before : fix
  const steps = passageFrom(first, remarks, (next) => next === fix || isStep(next))
  return [first, ...steps.slice(1, MAX_STEPS)]
}

function best(
  remarks: Remark[],
  scoreOf: (remark: Remark) => number,
  bonusOf: (remark: Remark) => number,
): { remark: Remark; score: number }[] {
  return remarks
    .map((remark) => ({ remark, score: scoreOf(remark) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .map(({ remark, score }) => ({ remark, score: score + bonusOf(remark) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CANDIDATES)
}

function nearness(remark: Remark, terms: Set<string>): number {
  return 0.06 * Math.min(countShared(remark, terms), 4)
}

/** "Add a guard" is a fix, and teaches little. */
function substanceOf(fix: Remark): number {
  return 0.04 * Math.min(termsOf(fix).size, 8) - (fix.text.endsWith(':') ? 0.1 : 0)
}

function bondOf(cause: Remark, fix: Remark): number {
  const isInOrder = cause.turn === fix.turn ? cause.start < fix.start : cause.turn < fix.turn
  const isClose = cause.turn === fix.turn && Math.abs(fix.block - cause.block) <= 1
  return 1.5 * nearness(fix, termsOf(cause)) + (isInOrder ? 0.1 : 0) + (isClose ? 0.1 : 0)
}
