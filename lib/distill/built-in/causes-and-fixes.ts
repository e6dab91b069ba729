// Picks the passages that tell a fault's cause and its fix, in an issue or in a chat.
import type { Support } from '../distiller'
import * as cues from './error-cues'
import { passageFrom, type Passage } from './passages'
import type { Statement } from './statements'

/** What was said before the last "that did not help" no longer stands. */
export function afterLastRefutation(
  statements: Statement[],
  refutes: (statement: Statement) => boolean,
): Statement[] {
  const firstTurn = statements[0]?.turn ?? 0
  const last = statements.findLast((one) => one.turn > firstTurn && refutes(one))
  return last ? statements.filter(({ turn }) => turn >= last.turn) : statements
}

/** The most plainly stated cause, and of those the one in the latest turn. */
export function causeAmong(statements: Statement[], atLeast: number): Passage | undefined {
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
export function fixAmong(statements: Statement[], cause?: Passage): Passage | undefined {
  const since = statements.filter(({ turn }) => turn >= (cause?.[0].turn ?? 0))
  const others = since.filter((one) => !cause?.includes(one) || cues.fixStrength(one) === 3)
  const withCause = others.filter(({ turn }) => turn === cause?.[0].turn)
  const first = strongest(withCause, cues.fixStrength, 1) ?? strongest(others, cues.fixStrength, 1)
  if (!first) return undefined
  const isPart = (next: Statement): boolean =>
    next.section === first.section && (cues.fixStrength(next) > 0 || /^This \w+s /.test(next.text))
  return passageFrom(first, statements, isPart)
}

export function supportOf(confirmations: Statement[], otherwise: Support): Support {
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
