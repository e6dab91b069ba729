// Cuts a chat into stretches about one thing each, so that no fault is given another's fix.
import * as chat from './chat-cues'
import { causeStrength, fixStrength } from './error-cues'
import type { Statement } from './statements'

interface Episode {
  statements: Statement[]
  /** The turn of its first fix or confirmation. */
  answeredIn?: number
  /** A person has said that the last fix worked. */
  isSettled: boolean
}

/** It asks about the fix that just worked, so the answer belongs with that. */
const ASKS_WHY = /\b(?:why|how come|what (?:was|caused))\b/i

export function episodesOf(statements: Statement[]): Statement[][] {
  const refutingTurns = new Set(statements.filter(chat.refutes).map(({ turn }) => turn))
  const episodes: Episode[] = []
  for (const statement of statements) {
    const current = episodes.at(-1)
    if (!current || leavesSubject(statement, current)) {
      episodes.push({ statements: [], isSettled: false })
    } else if (refutingTurns.has(statement.turn)) {
      if (episodes.length > 1 && reachesBack(statement, current)) {
        episodes.pop()
        episodes.at(-1)!.statements.push(...current.statements)
      }
    } else if (movesOn(statement, current)) {
      episodes.push({ statements: [], isSettled: false })
    }
    extend(episodes.at(-1)!, statement)
  }
  return episodes.map((episode) => episode.statements)
}

function extend(episode: Episode, statement: Statement): void {
  episode.statements.push(statement)
  const isConfirmation = chat.confirms(statement)
  if (isConfirmation || fixStrength(statement) > 0) episode.answeredIn ??= statement.turn
  if (chat.refutes(statement)) episode.isSettled = false
  else if (isConfirmation && statement.role === 'user')
    episode.isSettled = episode.statements[0]!.turn < statement.turn
}

/** A complaint in the same message has yet to be answered, so it is not left behind. */
function leavesSubject(statement: Statement, { statements, isSettled }: Episode): boolean {
  if (!chat.changesSubject(statement)) return false
  return isSettled || statements.find(chat.isSymptom)?.turn !== statement.turn
}

/** After a fix, a new complaint does. After a confirmation, any new request does too. */
function movesOn(statement: Statement, { answeredIn = Infinity, isSettled }: Episode): boolean {
  if (statement.role !== 'user' || causeStrength(statement) > 0) return false
  if (!isSettled) return statement.turn > answeredIn && chat.isSymptom(statement)
  return (
    !chat.isPleasantry(statement) && !chat.confirms(statement) && !ASKS_WHY.test(statement.text)
  )
}

/** "It still fails" is about the fault before, if the talk since then has had none of its own. */
function reachesBack(statement: Statement, { statements, answeredIn }: Episode): boolean {
  const before = statements.filter(({ turn }) => turn < statement.turn)
  const hasOwnFault = before.some((one) => one.role === 'user' && chat.isSymptom(one))
  if (hasOwnFault || before.length === 0) return false
  const isUntried = answeredIn === undefined && !before.some(chat.isAdvice)
  return chat.isRelapse(statement) || (isUntried && chat.refutes(statement))
}
