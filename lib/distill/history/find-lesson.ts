// The built-in distiller, for a commit. As for a chat, it goes by phrasing, and uses the author's words.
import { sum } from '@/lib/core/lists'
import type { Quote } from '@/lib/model/stored-conversation'
import type { Passage } from '../built-in/passages'
import type { Statement } from '../built-in/statements'
import type { Finding } from '../distiller'
import { namesCode, shareFoundIn, subjectTerms } from '../subject-terms'
import * as cues from './commit-cues'
import { readSubject, type Note, type Subject } from './read-message'
import { fixContent, revertContent, wordsOf } from './word-lesson'
import { WORTH_OF_REVERT, worthOfFix } from './worth'

export interface Lesson {
  finding: Finding
  /** How likely it is to be worth keeping, by its words alone. */
  worth: number
}

const MAX_LENGTH = { cause: 560, guidance: 1000 }
const LEAST_WORDS = { cause: 14, remedy: 9, subject: 4 }
/** The share of a subject's terms that its explanation has. With fewer, that is another commit's. */
const ON_SUBJECT = 0.25
/** With fewer, a short remedy, or a reason that has no "because", says too little. */
const LEAST_TERMS = { remedy: 3, reason: 7 }
/** With more, no one sentence tells what was done. */
const MAX_REMEDIES = 3
const LEANS_BACK =
  /^(?:This|That|These|Those|It|They|Both|But|However|So|And|Then|Such|Otherwise|For example|As a result|Therefore|In (?:this|that) case|In particular)\b/
const LOOKS_BACK = /^(?:The (?:old|previous|original)|Previously|Before|Without)\b/

export function lessonOfFix(note: Note): Lesson | null {
  const order = withoutScope(note.subject)
  const isNewWork = !isCalledFix(note) && (note.type !== '' || cues.NEW_WORK.test(order))
  if (isNewWork || !isGoodSubject(note)) return null
  const told = toldIn(note)
  const cause = causeAmong(told, note)
  if (!cause || told.filter(isRemedy).length > MAX_REMEDIES) return null
  const remedy = remedyAmong(told, cause)
  // "Pass the content" is the remedy itself. Another subject may only name the goal.
  if (!remedy && (!cues.ORDERS.test(order) || cues.NAMES_GOAL.test(order))) return null

  const why = wordsOf(cause)
  const how = remedy ? wordsOf(remedy) : order
  const all = `${note.subject}. ${why} ${how}`
  const isOnSubject = shareFoundIn(subjectTerms(order), subjectTerms(`${why} ${how}`)) >= ON_SUBJECT
  if (cues.SLIP.test(all) || !isOnSubject || why.length + how.length > MAX_LENGTH.guidance)
    return null
  const isRemedyFirst = remedy !== null && remedy[0].start < cause[0].start
  const places = [...cause, ...(remedy ?? [])].map((one) => told.indexOf(one))
  const start = Math.min(...places)
  const hasGap = Math.max(...places) - start >= places.length
  return {
    worth: worthOfFix({ cause: why, remedy: remedy && how, isFromStart: start === 0, hasGap }),
    finding: {
      content: fixContent(note.subject, { why, how, isRemedyFirst }),
      quotes: [quoteOf(cause, note, 'cause'), ...(remedy ? [quoteOf(remedy, note, 'fix')] : [])],
      support: 'clear',
      artifacts: [],
    },
  }
}

export function lessonOfRevert(note: Note): Lesson | null {
  const { subject, type, isQuoted } = undoneBy(note)
  // "Revert X to Y" names what is back, and not what was tried, unlike "Revert passing X to Y".
  const namesWhatIsBack = !isQuoted && /^(?!\w+ing ).*\b(?:to|back)\b/i.test(subject)
  if (namesWhatIsBack || cues.REVERTS.test(subject) || !isGoodSubject({ subject, type }))
    return null
  // `Revert "X" and add Y` tells of two changes, and its reason may be of either.
  if (!isQuoted && /" and /.test(subject)) return null
  if (cues.HOUSEKEEPING.test(`${note.subject} ${note.text}`)) return null
  // A merge repeats the subject of its commit.
  const told = toldIn(note).filter((one) => isUsable(one) && !/^Revert "/.test(one.text))
  const harm = told.find(({ text }) => cues.HARM.test(text))
  if (!harm) return null
  // A sentence further on may be about something else.
  const next = note.statements[note.statements.indexOf(harm) + 1]
  const reason = next && told.includes(next) && !isRemedy(next) ? [harm, next] : [harm]
  const why = wordsOf(reason)
  const explains = cues.REASON.test(why) || subjectTerms(why).size >= LEAST_TERMS.reason
  const isTold = explains && wordsIn(why) >= LEAST_WORDS.cause
  if (!isTold || why.length > MAX_LENGTH.cause) return null
  return {
    worth: WORTH_OF_REVERT,
    finding: {
      content: revertContent(subject, why, isQuoted),
      quotes: reason.map((one) => quoteOf([one], note, 'cause')),
      support: 'clear',
      artifacts: [],
    },
  }
}

/** What a revert's subject says that it undoes. */
export function undoneBy({ subject }: Pick<Note, 'subject'>): Subject & { isQuoted: boolean } {
  const undone = subject.replace(cues.REVERTS, '')
  // The closing quote goes with an issue's id at the end.
  const quoted = /^"(.+)"$|^"([^"]+)$/.exec(undone)?.slice(1).find(Boolean)
  return { ...readSubject(quoted ?? undone), isQuoted: quoted !== undefined }
}

function toldIn({ statements }: Note): Statement[] {
  return statements.filter(
    ({ topic, text }) => topic !== 'aside' && topic !== 'plan' && !cues.PAPERWORK.test(text),
  )
}

/** The first account of how something went wrong. One after the remedy has to look back. */
function causeAmong(told: Statement[], note: Note): Passage | null {
  const remedyAt = told.findIndex(isRemedy)
  const isFix = isCalledFix(note) || cues.CLOSES.test(note.text)
  for (const [at, statement] of told.entries()) {
    const { text, topic } = statement
    const isAnnounced = topic === 'cause'
    // A fix that opens on some code and goes on to its remedy needs no "because".
    const isImplied = isFix && (cues.MISMATCH.test(text) || (at < remedyAt && namesCode(text)))
    if (!isAnnounced && !isImplied && !cues.LINK.test(text)) continue
    const run = runAround(statement, told, (one) => !isRemedy(one))
    if (!run) continue
    const why = wordsOf(run)
    const isInPlace = remedyAt < 0 || at < remedyAt || isAnnounced || LOOKS_BACK.test(why)
    const standsAlone =
      !LEANS_BACK.test(why) && !isAfterColon(run[0], note) && wordsIn(why) >= LEAST_WORDS.cause
    const isFault = cues.FAULT.test(why) || (isFix && cues.LINK.test(why) && cues.DENIAL.test(why))
    if (isInPlace && standsAlone && isFault) return run
  }
  return null
}

/** The one that the cause follows, or else the next, if that is near, with the rest of its paragraph. */
function remedyAmong(told: Statement[], cause: Passage): Passage | null {
  const before = told[told.indexOf(cause[0]) - 1]
  const after = told.indexOf(cause.at(-1)!) + 1
  const first = before && isRemedy(before) ? before : told.slice(after, after + 3).find(isRemedy)
  if (!first || cues.VAGUE.test(first.text)) return null
  const remedy = runAround(first, told, (one) => !cause.includes(one))
  const words = remedy ? wordsOf(remedy) : ''
  return wordsIn(words) >= LEAST_WORDS.remedy || subjectTerms(words).size >= LEAST_TERMS.remedy
    ? remedy
    : null
}

/** A sentence with its neighbours in the paragraph. Those before it come first, since it may lean on them. */
function runAround(
  middle: Statement,
  told: Statement[],
  isWanted: (one: Statement) => boolean,
): Passage | null {
  const belongs = (one: Statement): boolean => isUsable(one) && isWanted(one)
  if (!belongs(middle) || middle.text.length > MAX_LENGTH.cause) return null
  const run: Passage = [middle]
  const joins = (one: Statement | undefined): one is Statement =>
    one?.block === middle.block &&
    belongs(one) &&
    sum([...run, one].map(({ text }) => text.length)) <= MAX_LENGTH.cause
  const beside = (end: Statement, step: number): Statement | undefined =>
    told[told.indexOf(end) + step]
  for (let one = beside(middle, -1); joins(one); one = beside(one, -1)) run.unshift(one)
  for (let one = beside(middle, 1); joins(one); one = beside(one, 1)) run.push(one)
  return run
}

function isRemedy({ text, topic }: Statement): boolean {
  if (topic === 'cause' || topic === 'problem') return false
  return (
    topic === 'fix' || [cues.STATED_REMEDY, cues.ORDERS, cues.REPORTS].some((cue) => cue.test(text))
  )
}

function isUsable({ text }: Statement): boolean {
  const pointsAway = cues.POINTS_AWAY.test(text.replace(cues.ID_ASIDE, ''))
  return !text.endsWith(':') && !cues.UNSURE.test(text) && !pointsAway && isWhole(text)
}

/** A bracket or a code span that is left open shows a text that was cut, or is garbled. */
function isWhole(text: string): boolean {
  const count = (mark: string): number => text.split(mark).length - 1
  return count('(') === count(')') && count('`') % 2 === 0
}

export function isCalledFix({ subject, type }: Subject): boolean {
  return cues.FIXES.test(`${type} ${subject}`)
}

/** It carries on a sentence that an example has interrupted. */
function isAfterColon({ start, text, topic }: Statement, note: Note): boolean {
  const before = note.text.slice(0, start).trimEnd()
  return (
    topic === 'other' && (before.endsWith(':') || (before.endsWith('```') && /^[a-z]/.test(text)))
  )
}

export function isChore({ subject, type }: Subject): boolean {
  return cues.CHORE_TYPE.test(type) || cues.CHORE.test(subject)
}

/** It names one piece of work, which is no chore. */
function isGoodSubject({ subject, type }: Subject): boolean {
  const words = withoutScope(subject)
  const isList = /,.*(?:,| and )|; |…/.test(words)
  return (
    wordsIn(words) >= LEAST_WORDS.subject &&
    !isList &&
    isWhole(subject) &&
    !isChore({ subject, type }) &&
    !cues.POINTS_AWAY.test(subject)
  )
}

function withoutScope(subject: string): string {
  return subject.replace(/^[\w./,-]+: /, '')
}

function wordsIn(text: string): number {
  return text.split(/\s+/).length
}

function quoteOf(passage: Passage, { text }: Note, shows: Quote['shows']): Quote {
  const last = passage.at(-1)!
  return { turn: 1, shows, text: text.slice(passage[0].start, last.start + last.text.length) }
}
