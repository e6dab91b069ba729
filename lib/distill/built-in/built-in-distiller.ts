import { pointsOf, type Distiller, type Finding, type Quote } from '../distiller'
import { findDecisions } from './find-decisions'
import { findErrors } from './find-errors'
import { findRetractions } from './find-retractions'
import { findRules } from './find-rules'
import { statementsOf } from './statements'

/** Finds knowledge by the way that people phrase it, with no model. It only ever uses their words. */
export const builtInDistiller: Distiller = function* ({ turns, title, issue }, from) {
  // An error before `from` may have its fix after it, so the whole conversation is read.
  const reading = { turns, statements: statementsOf(turns) }
  const findings = withoutOverlaps([
    ...findErrors(reading, title, issue),
    ...findRules(reading, issue !== undefined),
    ...findDecisions(reading),
    ...findRetractions(reading),
  ])
  const isNew = ({ quotes, flaw }: Finding): boolean =>
    flaw === 'refuted' || quotes.some(({ turn }) => turn > from.turns)
  yield { upTo: { turns: turns.length, offset: 0 }, findings: findings.filter(isNew) }
}

/** A sentence may read as both a fix and a decision. The first finder to claim it keeps it. */
function withoutOverlaps(findings: Finding[]): Finding[] {
  const claimed: Quote[] = []
  return findings.filter(({ quotes, isRetraction }) => {
    const points = pointsOf(quotes)
    const isClaimed = ({ turn, text }: Quote): boolean =>
      claimed.some((other) => other.turn === turn && other.text.includes(text))
    if (!isRetraction && points.some(isClaimed)) return false
    claimed.push(...points)
    return true
  })
}
