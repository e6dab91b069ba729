import { titleFrom } from '@/lib/formats/complete-entry'
import type { Finding } from '../distiller'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type ParsedTranscript,
} from './passages'
import { countShared, termsOf } from './remarks'
import type { Statement } from './statements'
import { openingVerb } from './wording/instruction'

const LEAST_CHANCE = 0.5
const PASTED_CODE = /^[^`]*(?:\\n|:=|\) \{)/
const FROM_NOW_ON =
  /(?:, )?\b(?:from now on|going forward|in (?:the )?future|from here on|as a rule|next time)\b,? ?/i
const ORDER =
  /^(?:(?:and |also |please |remember(?: to|:|,) |make sure (?:to|you) |you (?:should|must) ),? ?)*(?:always|never(?! mind)|do(?: not|n't) ever) (?!\w+ed\b|\w+[^s]s\b|been|seen|had|thought)\w/i
/** It may be the end of a request, such as to write the rule down. */
const OUR_WAY =
  /\b(?:we|you) (?:(?:should|must|need to|have to) (?:always|never)|(?:always|never) (?:use|run|call|put|keep|write|commit|deploy|import|edit))\b.*|\b(?:our|the team's|the house) (?:rule|convention|policy) is\b.*/i
const CORRECTION =
  /^(?:no|nope|actually|wrong|stop)\b[,.!:—-]* .*\b(?:use|uses|call|run|put|goes|belongs?|lives?)\b.*(?:\binstead\b|, not\b|\brather than\b)|^(?:no[,.!] )?(?:do not|don't|stop) (?:us|call|import|edit)\w* .+[,;—] ?(?:we )?(?:use|call|import|edit)\b|\bwe (?:use|don't use|do not use) .*\b(?:here|in this (?:repo|repository|project|codebase))\b/i
const JUST_NOW =
  /\b(?:for now|this time|just this once|for today|for this (?:task|PR|change|one))\b/i
const NEGATIVE = /^(?:(?:we|you) (?:should |must )?)?(?:never|do not|don't)\b/i
const REASON = /^(?:it|that|this|they|otherwise|because|the reason)\b/i
const SOMETHING_TO_DO =
  /\b(?:always|never|not|don't|must|should|use|run|keep|put|make sure|please)\b/i

/** A standing rule or a correction, from a person. An issue's description only sets its own task. */
export function findRules({ turns, statements }: ParsedTranscript, isIssue: boolean): Finding[] {
  return statements.flatMap((statement): Finding | [] => {
    const { role, turn, topic, block } = statement
    if (PASTED_CODE.test(statement.text)) return []
    if (role !== 'user' || topic === 'aside' || (isIssue && turn === 1)) return []
    const isCorrection = !isIssue && turn > 1 && CORRECTION.test(statement.text)
    const readsAsRule = !isIssue && statement.chances.rule >= LEAST_CHANCE && !isQuestion(statement)
    const rule =
      standingRuleIn(statement, isIssue) ?? (isCorrection || readsAsRule ? statement.text : null)
    if (!rule) return []

    const order = asSentence(rule.replace(/\?$/, ''))
    const isBan = NEGATIVE.test(order)
    const isReason = (next: Statement): boolean => REASON.test(next.text)
    const passage = passageFrom(
      statement,
      statements,
      (next) => next.block === block && (isReason(next) || (isBan && replaces(next, statement))),
    )
    const [reasons, instead] = [
      passage.slice(1).filter(isReason),
      passage.slice(1).filter((next) => !isReason(next)),
    ]
    return {
      content: {
        kind: isBan ? 'anti-pattern' : 'pattern',
        title: titleFrom(order),
        guidance: `${order} ${textOfPassage(instead)}`.trim(),
        body: textOfPassage(reasons),
      },
      quotes: [quoteOf(passage, turns, 'point')],
      support: reasons.length > 0 ? 'clear' : 'stated',
      artifacts: [],
      flaw: JUST_NOW.test(statement.text) ? 'one-off' : undefined,
    }
  })
}

/** What to do in place of what is forbidden belongs to the same rule. */
function replaces(next: Statement, ban: Statement): boolean {
  const isOrder = ORDER.test(next.text) || openingVerb(next.text)?.form === 'base'
  const isRelated = /\binstead\b/i.test(next.text) || countShared(next, termsOf(ban)) > 0
  return isOrder && isRelated && !NEGATIVE.test(next.text) && !JUST_NOW.test(next.text)
}

function standingRuleIn(statement: Statement, isIssue: boolean): string | null {
  const text = asSentence(statement.text)
  const asksToRecord = /\b(?:update|add|note|remember|record|document)\b.* that /i.test(text)
  if (isQuestion(statement) && !asksToRecord) return null
  const ourWay = OUR_WAY.exec(text)
  if (ourWay) {
    const isRequested = asksToRecord || /^(?:remember|note)\b/i.test(text)
    const rule = isRequested ? ourWay[0] : text.replace(FROM_NOW_ON, '')
    return rule.replace(/^(?:we|you) (?:should |must |need to |have to )?(?=always|never)/i, '')
  }
  const isWish = /\b(?:could|might|may|maybe|consider|would)\b/i.test(text)
  if (FROM_NOW_ON.test(text) && !/^To \w+/.test(text) && SOMETHING_TO_DO.test(text) && !isWish)
    return text.replace(FROM_NOW_ON, '')
  if (!isIssue && statement.topic === 'lesson' && /\bmust\b/.test(text)) return text
  // In a comment, a bullet such as "Always show the id" describes a change.
  return !isIssue && ORDER.test(text) ? text.replace(/^Remember(?: to|:|,) /, '') : null
}
