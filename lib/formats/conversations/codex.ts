import type { JsonObject } from '../format'
import { loggedSpeech, speechOfEvent, typedParts } from './codex-speech'
import { readTools, type ReadTurns } from './codex-tools'
import { objectAt, recordLines, textAt } from './record-lines'
import type { TranscriptReader, Turn } from './transcript'
import { openingOf, said, textIn } from './turns'

export const codex: TranscriptReader = {
  recognises: (opening) =>
    /"type"\s*:\s*"(?:session_meta|response_item|event_msg)"/.test(opening) &&
    /"payload"\s*:/.test(opening),

  read(text, warn) {
    const records = recordLines(text, warn)
    const session = objectAt(records.find(({ type }) => type === 'session_meta') ?? {}, 'payload')
    const payloads = records
      .filter(({ type }) => type === 'response_item' || type === 'event_msg')
      .map((record) => objectAt(record, 'payload'))
    const { turns, leftOut } = replay(payloads, textAt(session, 'cwd'))
    const sourceId = textAt(session, 'id') || null
    return [{ format: 'codex', sourceId, title: openingOf(turns), turns, leftOut: () => leftOut }]
  },
}

function replay(payloads: JsonObject[], folder: string): Required<ReadTurns> {
  const tools = readTools(payloads, folder)
  const speech = readSpeech(payloads)
  const turns: Turn[] = []
  const leftOut: Turn[][] = []
  /** Where each of the user's requests starts, since a rollback counts those. */
  const requests: number[] = []
  for (const payload of payloads) {
    if (payload.type === 'thread_rolled_back') {
      const count = Number(payload.num_turns)
      const [start = turns.length] = count >= 1 ? requests.splice(-count) : []
      leftOut.push(turns.splice(start))
    }
    const spoken = speech(payload)
    if (spoken?.isRequest) requests.push(turns.length)
    const read = spoken ?? tools.get(payload)
    turns.push(...(read?.turns ?? []))
    leftOut.push(read?.leftOut ?? [])
  }
  return { turns, leftOut: leftOut.flat() }
}

/** Speech is logged twice: as the model's item, and as an event that has only what was typed. */
function readSpeech(
  payloads: JsonObject[],
): (payload: JsonObject) => (ReadTurns & { isRequest: boolean }) | undefined {
  const hasItems = payloads.some(({ type }) => type === 'message')
  const events = payloads.map(speechOfEvent)
  const typed = new Set(events.map((event) => textIn(event?.content).trim()))
  return (payload) => {
    const message = hasItems ? payload.type === 'message' && payload : speechOfEvent(payload)
    if (!message) return undefined
    if (message.role === 'assistant')
      return { turns: said('assistant', textIn(message.content)), isRequest: false }
    if (message.role !== 'user') return undefined
    const parts = typedParts(message, typed)
    const turns = said('user', textIn(parts))
    const leftOut = loggedSpeech(message).filter(({ text }) => text !== turns[0]?.text)
    return { turns, leftOut, isRequest: parts.length > 0 }
  }
}
