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
import { remarksOf } from './remarks'
import { meaningsOf, type ReadMeanings } from './roles/meanings'
import { markTakenBack } from './taken-back'

/** Finds knowledge by a conversation's course and its sentences' roles, in the speakers' words. */
export const builtInDistiller: Distiller = async function* (transcript, from, signal) {
  // An error before `from` may have its fix after it, so the whole conversation is read.
  const findings = await findingsOf(transcript, meaningsOf, signal)
  const isNew = (finding: Finding): boolean =>
    isOverturned(finding) || finding.quotes.some(({ turn }) => turn > from.turns)
  yield { upTo: { turns: transcript.turns.length, offset: 0 }, findings: findings.filter(isNew) }
}

export async function findingsOf(
  { turns, title, issue, format }: Parameters<Distiller>[0],
  readMeanings: ReadMeanings,
  signal: AbortSignal,
): Promise<Finding[]> {
  const isIssue = issue !== undefined
  const parsed = { turns, statements: await remarksOf(turns, isIssue, readMeanings, signal) }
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
  return isIssue ? found : markTakenBack(found, parsed).map(markOffTopic)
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
