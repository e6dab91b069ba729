// How people talk about a fault in a chat, which is looser than in an issue.
import * as cues from './error-cues'
import { asSentence, isQuestion } from './passages'
import type { Statement } from './statements'

const TROUBLE =
  /\b(?:fatal|dying|dies|died|(?:runs?|ran|running) out of|out of memory|blows? up|blew up|segfaults?|stuck|off by|won't (?:start|load|build|boot|connect)|(?:returns?|returning|shows?|showing|serves?|serving) (?:an? )?(?:stale|duplicate|[45]\d\d)|(?:go(?:es)? out|sent|charged|fires?) twice)\b/i
const NO_BETTER =
  /^(?:\w+, )?(?:exactly |still )?(?:the )?same (?:thing|result|issue|as before)(?: again| happens)?[.,!]|\bno (?:dice|joy)\b|(?:, |\bbut |\btried (?:it|that) and )(?:did(?: not|n't)|does(?: not|n't)) (?:help|work)\b|^(?:\w+, )?(?:no change|nothing changed)\b|\bstill (?:dying|dies|stuck|the same|times out|timing out|throw)/i
/** A fault that had seemed to be fixed is back. */
const RELAPSE = /\bspoke too soon\b|\bit(?:'s| is) back\b|\b(?:is |it's )happening again\b/i
const LIKE_BEFORE = /\b(?:like|as) before\b/i
const ONLY_LIKE_BEFORE = /^(?:\w+, )?(?:(?:it's|it is|just|exactly|still) )*like before\b/i
const ALL_WELL =
  /^(?:\w+, )?(?:(?:it|CI|the \w+)(?:'s| is| has been| was| stayed) )?(?:all |still |been )?(?:green|stable|passing)(?:[.,!]| (?:again|since|for|all|\w+ (?:nights|days|runs|times))\b)|^(?:\w+, )?(?:only|just|exactly) (?:one|once|a single)\b[^.]{0,40}\bnow\b|\b(?:is|are|looks?|it's) (?:right|correct|fine|fixed|stable|fast) (?:now|again)\b|^(?:\w+, )?(?:(?:fixed|solved|sorted)[.,!]|works?(?:[.,!]| (?:great|perfectly|like a charm)\b))/i
const PRAISE = /\b(?:that|this|it) (?:fixed|solved|resolved) it\b/i
const NEW_SUBJECT =
  /^(?:(?:ok(?:ay)?|and|also|oh|now),? )*(?:(?:another|one more|one other|next|second|(?:a )?(?:different|separate|unrelated|new)) (?:thing|issue|problem|bug|question|topic)\b|(?:separately|unrelated|moving on)[,:.]|on (?:another|a different|an unrelated) note|while you're (?:there|here|at it))/i
const PLEASANTRY =
  /^(?:(?:ah|oh|hmm+|ok(?:ay)?|yes|yep|no|nope|right|sure|sorry|thanks|thank you|cheers|great|nice|perfect|good|done|agreed|wait|hi|hey|hello|(?:good|fair|great) (?:point|question|catch|morning)|(?:you're|you are) right|(?:I )?(?:found|got) it|I see(?: it)?(?: now)?|my (?:mistake|bad))\b[\s,.!]*)+$/i
const INSTRUCTION =
  /^(?:(?:just|then|now|please) )?(?:add|bump|call|change|clear|configure|delete|disable|downgrade|drop|enable|increase|install|lower|move|pass|pin|point|put|raise|rebuild|remove|rename|replace|restart|run|set|switch|turn|update|upgrade|use|wrap) /i

export function isSymptom(statement: Statement): boolean {
  return statement.topic !== 'aside' && namesTrouble(statement) && !confirms(statement)
}

export function refutes(statement: Statement): boolean {
  if (cues.refutes(statement)) return true
  if (!isReport(statement)) return false
  const text = asSentence(statement.text)
  const isLikeBefore =
    ONLY_LIKE_BEFORE.test(text) || (LIKE_BEFORE.test(text) && namesTrouble(statement))
  return NO_BETTER.test(text) || isLikeBefore || isRelapse(statement)
}

export function isRelapse(statement: Statement): boolean {
  return isReport(statement) && RELAPSE.test(statement.text)
}

export function confirms(statement: Statement): boolean {
  if (cues.confirms(statement)) return true
  // "Green locally, but it fails on CI" is no good news.
  const isQualified = /\bbut\b/i.test(statement.text) || namesTrouble(statement)
  return (
    isReport(statement) &&
    cues.isAffirmed(statement) &&
    !isQualified &&
    ALL_WELL.test(asSentence(statement.text))
  )
}

/** "That fixed it" has the words of a fix, and tells none. */
export function onlyPraisesFix({ text }: Statement): boolean {
  return PRAISE.test(text) && !/\bby \w+ing\b/.test(text)
}

export function changesSubject({ role, text }: Statement): boolean {
  return role === 'user' && NEW_SUBJECT.test(text)
}

/** It keeps the talk going, and says nothing. */
export function isPleasantry({ text }: Statement): boolean {
  return PLEASANTRY.test(text)
}

export function isAdvice(statement: Statement): boolean {
  return cues.isAdvice(statement) || (INSTRUCTION.test(statement.text) && !isQuestion(statement))
}

function namesTrouble({ role, text }: Statement): boolean {
  return cues.FAILURE.test(text) || (role === 'user' && TROUBLE.test(text))
}

/** A person tells what happened, as opposed to asking or supposing. */
function isReport(statement: Statement): boolean {
  const { role, topic, text } = statement
  const isSupposed = /\b(?:if|whether)\b/i.test(text)
  return role === 'user' && topic !== 'aside' && !isSupposed && !isQuestion(statement)
}
