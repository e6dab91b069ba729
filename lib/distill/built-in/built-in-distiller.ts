import type { Quote } from '@/lib/model/stored-conversation'
import { isOverturned, mainQuotesOf, type Distiller, type Finding } from '../distiller'
import { errorsOfChat } from './errors-of-chat'
import { errorsOfIssue } from './errors-of-issue'
import { errorsOfPostmortem } from './errors-of-postmortem'
import { errorsOfRetrospective } from './errors-of-retrospective'
import { findDecisions } from './find-decisions'
import { findRetractions } from './find-retractions'
import { findRules } from './find-rules'
import { markOffTopic } from './off-topic'
import { statementsOf } from './statements'
import { markTakenBack } from './taken-back'

/** Finds knowledge by the way that people phrase it, with no model. It only ever uses their words. */
export const builtInDistiller: Distiller = function* ({ turns, title, issue, format }, from) {
  // An error before `from` may have its fix after it, so the whole conversation is read.
  const isIssue = issue !== undefined
  const parsed = { turns, statements: statementsOf(turns, isIssue) }
  const errors = issue
    ? errorsOfIssue(parsed, title, issue)
    : [
        ...(format === 'retrospective' ? errorsOfRetrospective(parsed) : []),
        ...(format === 'postmortem' ? errorsOfPostmortem(turns, title) : errorsOfChat(parsed)),
      ]
  const found = withoutOverlaps([
    ...errors,
    ...findRules(parsed, isIssue),
    ...findDecisions(parsed, isIssue),
    ...findRetractions(parsed),
  ])
  const findings = isIssue ? found : markTakenBack(found, parsed).map(markOffTopic)
  const isNew = (finding: Finding): boolean =>
    isOverturned(finding) || finding.quotes.some(({ turn }) => turn > from.turns)
  yield { upTo: { turns: turns.length, offset: 0 }, findings: findings.filter(isNew) }
}

/** A sentence may read as both a fix and a decision. The first finder to claim it keeps it. */
function withoutOverlaps(findings: Finding[]): Finding[] {
  const claimed = new Map<number, string[]>()
  return findings.filter(({ quotes, isRetraction }) => {
    const points = mainQuotesOf(quotes)
    const isClaimed = ({ turn, text }: Quote): boolean =>
      claimed.get(turn)?.some((other) => other.includes(text)) ?? false
    if (!isRetraction && points.some(isClaimed)) return false
    for (const { turn, text } of points) claimed.set(turn, [...(claimed.get(turn) ?? []), text])
    return true
  })
}
