// Who speaks after whom: a chat as each request, with the work and the words that answer it.
import { groupBy } from '@/lib/core/lists'
import { isSpeech } from '@/lib/formats/conversations/transcript'
import { fixScore } from './causes-and-fixes'
import { failuresOf, type Failure } from './failures'
import type { ParsedTranscript } from './passages'
import type { Remark } from './remarks'
import { symptomScore } from './tell-apart'

export interface Exchange {
  /** The whole of what was asked, with any pasted output. */
  text: string
  request: Remark[]
  answer: Remark[]
  failures: Failure[]
  firstTurn: number
  lastTurn: number
}

export function exchangesOf({ turns, statements }: ParsedTranscript): Exchange[] {
  const remarksByTurn = groupBy(statements, ({ turn }) => turn)
  const failures = new Map(failuresOf(turns).map((failure) => [failure.turn, failure]))
  const isAmongPeople = !turns.some(({ role }) => role === 'assistant' || role === 'action')
  const exchanges: Exchange[] = []
  let asker = ''
  let isAnswered = true

  for (const [at, said] of turns.entries()) {
    const turn = at + 1
    const remarks = remarksByTurn.get(turn) ?? []
    const isRequest =
      said.role === 'user' &&
      (!isAmongPeople || at === 0 || said.speaker === asker || complains(remarks))
    if (at === 0 || (isRequest && (isAnswered || said.speaker !== asker)))
      exchanges.push({
        text: '',
        request: [],
        answer: [],
        failures: [],
        firstTurn: turn,
        lastTurn: turn,
      })
    const exchange = exchanges.at(-1)!
    exchange.lastTurn = turn
    if (isRequest) {
      asker = said.speaker
      exchange.text += `${said.text}\n`
    }
    if (isSpeech(said))
      for (const remark of remarks) exchange[isRequest ? 'request' : 'answer'].push(remark)
    if (failures.has(turn)) exchange.failures.push(failures.get(turn)!)
    isAnswered = !isRequest
  }
  return exchanges
}

function complains(remarks: Remark[]): boolean {
  return (
    remarks.some((one) => symptomScore(one) >= 0.5) && !remarks.some((one) => fixScore(one) >= 0.3)
  )
}
