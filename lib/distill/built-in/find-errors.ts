import type { Transcript, Turn } from '@/lib/formats/conversations/transcript'
import type { Finding, Quote, Support } from '../distiller'
import { namesCode } from '../subject-terms'
import { describeError, type Diagnosis } from './describe-error'
import * as cues from './error-cues'
import { passageFrom, quoteOf, textOfPassage, type Passage, type Reading } from './passages'
import type { Statement } from './statements'

type Issue = NonNullable<Transcript['issue']>

const ABOUT_A_FAULT = /^fix\b|^debug\b/i
const BY_THE_WAY =
  /^(?:also fixed|(?:an? )?(?:additional|another|separate|unrelated) (?:fix|bug)|fixed (?:the )?CI\b)/i
const NOT_FIXED = /won.?t|duplicate|cancel|reject|not.planned|invalid|reproduc/i

/** An error, and the fix that finally worked. */
export function findErrors(reading: Reading, title: string, issue?: Issue): Finding[] {
  if (issue) return NOT_FIXED.test(issue.resolution) ? [] : errorsOfIssue(reading, title, issue)
  const episodes = episodesOf(reading)
  return episodes.flatMap((episode, at) =>
    errorOfEpisode(episode, reading.turns.slice(0, (episodes[at + 1]?.[0]?.turn ?? Infinity) - 1)),
  )
}

/** A comment may go on to tell of another fault, which the issue's title does not name. */
function errorsOfIssue({ turns, statements }: Reading, title: string, issue: Issue): Finding[] {
  const asides = statements
    .filter(({ turn, text }) => turn > 1 && BY_THE_WAY.test(text))
    .map((first) =>
      statements.filter(({ turn, start }) => turn === first.turn && start >= first.start),
    )
  const toldAside = new Set(asides.flat())
  const main = statements.filter((statement) => !toldAside.has(statement))
  return [
    ...errorOfIssue({ turns, statements: main }, title, issue),
    ...asides.flatMap((aside) => {
      const cause = causeAmong(aside, 2)
      const fix = cause && fixAmong(aside, cause)
      const diagnosis: Diagnosis = { symptom: aside[0], cause, fix, support: 'stated', proof: [] }
      return fix ? describeError(diagnosis, turns) : []
    }),
  ]
}

/** The thread is about one thing, and closing it says that the last fix worked. */
function errorOfIssue({ turns, statements }: Reading, title: string, issue: Issue): Finding[] {
  const isBug = /bug|defect/i.test(issue.type)
  const isFault = isBug || ABOUT_A_FAULT.test(title) || cues.FAILURE.test(title)
  const [, ...rest] = statements
  const told = rest.filter(({ turn }) => turn > 1)
  const standing = afterLastRefutation(told)
  const described = rest.filter(({ turn }) => turn === 1)

  const causes = [...described, ...standing].filter((statement) => !cues.isHedged(statement))
  const cause = causeAmong(causes, isFault ? 1 : 2)
  const done = fixAmong(standing, cause)
  const isRefuted = standing.length < told.length
  const planned = isRefuted ? undefined : plannedFix(described)
  const isExplained = done && cues.fixStrength(done[0]) >= 2
  const fix =
    isExplained || done?.[0].turn === cause?.[0].turn ? (done ?? planned) : (planned ?? done)

  const isStated = cause && cues.causeStrength(cause[0]) >= 2
  // "This causes…" often tells only what the user suffers, unless it names some code.
  const isLocated = cause?.some(({ text }) => namesCode(text) || /(?<!This )\bcaus/.test(text))
  const isCarriedOut = done || (planned && cause && cues.DEFECT.test(cause[0].text))
  const isEnough = isStated
    ? fix || (isFault && !isRefuted)
    : isFault && (isExplained || (isCarriedOut && isLocated))
  if (!isEnough) return []

  const symptom = described.find(({ topic }) => topic === 'problem') ?? described.find(isSymptom)
  const confirmations = standing.filter(cues.confirms)
  const support = cause && fix ? supportOf(confirmations, 'clear') : 'stated'
  return [describeError({ title, symptom, cause, fix, support, proof: [] }, turns)]
}

/** A new complaint starts a new episode, unless it is that the last fix did not help. */
function episodesOf({ statements }: Reading): Statement[][] {
  const refuting = new Set(statements.filter(cues.refutes).map(({ turn }) => turn))
  const episodes: Statement[][] = []
  let answeredIn = 0
  for (const statement of statements) {
    const { role, turn } = statement
    const isComplaint = role === 'user' && isSymptom(statement) && !cues.causeStrength(statement)
    const isNew = answeredIn > 0 && turn > answeredIn && isComplaint && !refuting.has(turn)
    if (isNew || episodes.length === 0) {
      episodes.push([])
      answeredIn = 0
    }
    episodes.at(-1)!.push(statement)
    const isAnswer = cues.fixStrength(statement) > 0 || cues.confirms(statement)
    if (isAnswer && answeredIn === 0) answeredIn = turn
  }
  return episodes
}

function errorOfEpisode(episode: Statement[], turns: Turn[]): Finding[] {
  const symptom =
    episode.find((one) => one.role === 'user' && isSymptom(one)) ?? episode.find(isSymptom)
  if (!symptom) return []
  const since = episode.slice(episode.indexOf(symptom))
  const standing = afterLastRefutation(since)
  const cause = causeAmong(standing, 1)
  const fix = fixAmong(standing, cause) ?? confirmedAdvice(standing) ?? fixAmong(standing)
  const abandoned = fixAmong(since.slice(0, since.length - standing.length))
  const refuted = abandoned ? [describeRefuted(symptom, abandoned, turns)] : []
  if (!fix) return refuted

  const rerun = rerunOf(turns, episode[0]!.turn, fix[0].turn)
  if (rerun?.isError) return [...refuted, describeRefuted(symptom, fix, turns)]
  const confirmations = standing.filter((one) => one.turn >= fix[0].turn && cues.confirms(one))
  const proof = [
    ...confirmations.slice(-1).map((one) => quoteOf([one], turns, 'confirmation')),
    ...(rerun && confirmations.length === 0 ? [rerun.quote] : []),
  ]
  const isSure = cause && !cues.isHedged(cause[0])
  const isWitnessed = rerun || confirmations.some(({ role }) => role === 'user')
  const unproven = isSure ? 'uncertain' : 'speculative'
  const proven = isSure ? supportOf(confirmations, isWitnessed ? 'confirmed' : 'clear') : 'stated'
  const isExplained = cause || cues.fixStrength(fix[0]) !== 1
  const support = proof.length > 0 && isExplained ? proven : unproven
  return [...refuted, describeError({ symptom, cause, fix, support, proof }, turns)]
}

function describeRefuted(symptom: Statement, fix: Passage, turns: Turn[]): Finding {
  const title = textOfPassage(fix)
  const diagnosis: Diagnosis = { title, symptom, fix, support: 'speculative', proof: [] }
  return { ...describeError(diagnosis, turns), flaw: 'refuted' }
}

function isSymptom(statement: Statement): boolean {
  const { text, topic } = statement
  return topic !== 'aside' && cues.FAILURE.test(text) && !cues.confirms(statement)
}

/** What was said before the last "that did not help" no longer stands. */
function afterLastRefutation(statements: Statement[]): Statement[] {
  const firstTurn = statements[0]?.turn ?? 0
  const last = statements.findLast((one) => one.turn > firstTurn && cues.refutes(one))
  return last ? statements.filter(({ turn }) => turn >= last.turn) : statements
}

/** The most plainly stated cause, and of those the one in the latest turn. */
function causeAmong(statements: Statement[], atLeast: number): Passage | undefined {
  const found = strongest(statements, cues.causeStrength, atLeast)
  if (!found) return undefined
  // "This causes…" points back at the sentence before it.
  const before = statements[statements.indexOf(found) - 1]
  const pointsBack = cues.CONSEQUENCE.exec(found.text)?.index === 0 && before?.block === found.block
  const first = pointsBack ? before : found
  const isPart = (next: Statement): boolean =>
    first.topic === 'cause' ? next.section === first.section : next.block === first.block
  return passageFrom(first, statements, (next) => isPart(next) && isNarrative(next))
}

/** A fix that was told with the cause is that cause's. */
function fixAmong(statements: Statement[], cause?: Passage): Passage | undefined {
  const since = statements.filter(({ turn }) => turn >= (cause?.[0].turn ?? 0))
  const others = since.filter((one) => !cause?.includes(one) || cues.fixStrength(one) === 3)
  const withCause = others.filter(({ turn }) => turn === cause?.[0].turn)
  const first = strongest(withCause, cues.fixStrength, 1) ?? strongest(others, cues.fixStrength, 1)
  if (!first) return undefined
  const isPart = (next: Statement): boolean =>
    next.section === first.section && (cues.fixStrength(next) > 0 || /^This \w+s /.test(next.text))
  return passageFrom(first, statements, isPart)
}

function plannedFix(description: Statement[]): Passage | undefined {
  const first =
    description.find((one) => cues.fixStrength(one) === 3) ??
    description.find((one) => ['plan', 'changes'].includes(one.topic) && !cues.isBookkeeping(one))
  return first && passageFrom(first, description, ({ section }) => section === first.section)
}

/** The advice of the last turn before someone else said that it worked. */
function confirmedAdvice(statements: Statement[]): Passage | undefined {
  const thanks = statements.find((one) => one.role === 'user' && cues.confirms(one))
  const advice = statements.filter((one) => one.turn < (thanks?.turn ?? 0) && cues.isAdvice(one))
  const first = advice.find(({ turn }) => turn === advice.at(-1)!.turn)
  return first && passageFrom(first, statements, ({ block }) => block === first.block)
}

/** The last run of a command that had failed. One that failed before the fix was told says nothing. */
function rerunOf(
  turns: Turn[],
  fromTurn: number,
  fixTurn: number,
): { isError: boolean; quote: Quote } | undefined {
  const runs = turns.slice(fromTurn).flatMap(({ role, text }, at) => {
    const output = turns[fromTurn + at + 1]
    const isRun = role === 'action' && output?.role === 'output'
    return isRun ? { text, turn: fromTurn + at + 1, isError: output.isError } : []
  })
  const failed = runs.find(({ isError }) => isError)
  const last = runs.findLast(({ text }) => text === failed?.text)
  if (!last || last === failed || (last.isError && last.turn < fixTurn)) return undefined
  const quote: Quote = { turn: last.turn, text: last.text.split('\n')[0]!, shows: 'confirmation' }
  return { isError: last.isError, quote }
}

function supportOf(confirmations: Statement[], otherwise: Support): Support {
  return confirmations.some(({ text }) => cues.REPEATEDLY.test(text)) ? 'repeated' : otherwise
}

function isNarrative(statement: Statement): boolean {
  const { topic } = statement
  const isAside = topic === 'aside' || (topic !== 'cause' && cues.isBookkeeping(statement))
  return cues.fixStrength(statement) === 0 && !isAside
}

function strongest(
  statements: Statement[],
  strengthOf: (statement: Statement) => number,
  atLeast: number,
): Statement | undefined {
  let best: { statement: Statement; strength: number } | undefined
  for (const statement of statements) {
    const strength = strengthOf(statement)
    const isLater = strength === best?.strength && statement.turn > best.statement.turn
    if (strength >= atLeast && (strength > (best?.strength ?? 0) || isLater))
      best = { statement, strength }
  }
  return best?.statement
}
