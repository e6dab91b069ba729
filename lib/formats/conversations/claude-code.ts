import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { rewoundRecords } from './claude-code-rewinds'
import { objectAt, recordLines, textAt } from './record-lines'
import type { TranscriptReader, Turn } from './transcript'
import { called, fromFolder, openingOf, returned, said, textIn } from './turns'

/** The records that name a session, and their fields. A person's choice comes first. */
const TITLES = { 'custom-title': 'customTitle', 'ai-title': 'aiTitle', summary: 'summary' }

export const claudeCode: TranscriptReader = {
  recognises: (opening) => /"(?:parentUuid|leafUuid|isSnapshotUpdate)"\s*:/.test(opening),

  read(text, warn) {
    const records = withQueuedMessages(withoutRepeats(recordLines(text, warn)))
    const messages = records.filter(isMessage)
    // A subagent's turns are its parent's working, unless the file holds nothing else.
    const main = messages.filter(({ isSidechain }) => !isSidechain)
    const toolNames = new Map<unknown, string>()
    const turnsByRecord = new Map(
      (main.length > 0 ? main : messages).map((record) => [record, turnsOf(record, toolNames)]),
    )
    const rewound = rewoundRecords(
      records,
      (record) => !record.isQueued && isTyped(record, turnsByRecord.get(record)),
    )
    const turns: Turn[] = []
    const leftOut: Turn[] = []
    for (const [record, own] of turnsByRecord)
      for (const turn of own) {
        const counts = !rewound.has(record) && (turn.role !== 'user' || isFromPerson(record))
        if (counts) turns.push(turn)
        else leftOut.push(turn)
      }

    const first = main[0] ?? messages[0] ?? {}
    const agent = main.length > 0 ? '' : textAt(first, 'agentId') || textAt(first, 'uuid')
    const sourceId = [textAt(first, 'sessionId'), agent].filter(Boolean).join('/') || null
    const title = titleIn(records) ?? openingOf(turns)
    return [{ format: 'claude-code', sourceId, title, turns, leftOut: () => leftOut }]
  },
}

function titleIn(records: JsonObject[]): string | undefined {
  return Object.entries(TITLES)
    .map(([wanted, field]) => textAt(records.findLast(({ type }) => type === wanted) ?? {}, field))
    .find(Boolean)
}

function isMessage({ type, isMeta, isCompactSummary, isApiErrorMessage }: JsonObject): boolean {
  const isBoilerplate = isMeta || isCompactSummary || isApiErrorMessage
  return (type === 'user' || type === 'assistant') && !isBoilerplate
}

/** Other sessions and finished tasks write in the user's name too. */
function isFromPerson(record: JsonObject): boolean {
  return ['', 'human'].includes(textAt(objectAt(record, 'origin'), 'kind'))
}

function isTyped(record: JsonObject, turns: Turn[] = []): boolean {
  return isFromPerson(record) && turns.length > 0 && turns.every(({ role }) => role === 'user')
}

/** Resuming a session writes its earlier records again. */
function withoutRepeats(records: JsonObject[]): JsonObject[] {
  return [...new Map(records.map((record) => [record.uuid ?? record, record])).values()]
}

/**
 * What is typed while Claude works is logged as an attachment. Earlier versions log only that it
 * joined the queue and was removed from it.
 */
function withQueuedMessages(records: JsonObject[]): JsonObject[] {
  const isQueued = (record: JsonObject): boolean =>
    objectAt(record, 'attachment').type === 'queued_command'
  const handedOver = records.some(isQueued) ? new Map() : removedFromQueue(records)
  return records.map((record) => {
    const { prompt, commandMode, origin, isMeta } = isQueued(record)
      ? objectAt(record, 'attachment')
      : ({ prompt: handedOver.get(record) } as JsonObject)
    if (!prompt || (commandMode ?? 'prompt') !== 'prompt') return record
    return { ...record, type: 'user', isQueued: true, message: { content: prompt }, origin, isMeta }
  })
}

function removedFromQueue(records: JsonObject[]): Map<JsonObject, string> {
  const sent = new Set(records.map((record) => textIn(objectAt(record, 'message').content)))
  const removed = new Map<JsonObject, string>()
  const queue: string[] = []
  let next = 0
  for (const record of records.filter(({ type }) => type === 'queue-operation')) {
    const { operation, content } = record
    if (operation === 'enqueue') queue.push(textIn(content))
    else if (operation === 'popAll') next = queue.length
    else if (next < queue.length) {
      const text = textIn(content) || queue[next]!
      next += 1
      if (operation === 'remove' && !sent.has(text) && !text.startsWith('/'))
        removed.set(record, text)
    }
  }
  return removed
}

function turnsOf(record: JsonObject, toolNames: Map<unknown, string>): Turn[] {
  const role = record.type === 'user' && !record.isSidechain ? 'user' : 'assistant'
  const { content } = objectAt(record, 'message')
  const blocks = Array.isArray(content)
    ? content.filter(isObject)
    : [{ type: 'text', text: content }]

  return blocks
    .flatMap((block) => {
      if (block.type === 'text') return said(role, textIn(block))
      if (block.type === 'tool_result') {
        const tool = toolNames.get(block.tool_use_id) ?? ''
        return returned(tool, textIn(block.content), block.is_error === true)
      }
      if (block.type !== 'tool_use') return []
      toolNames.set(block.id, textAt(block, 'name'))
      return called(textAt(block, 'name'), block.input)
    })
    .map(fromFolder(textAt(record, 'cwd')))
}
