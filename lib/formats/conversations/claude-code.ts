import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { objectAt, recordLines, textAt } from './record-lines'
import type { TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

export const claudeCode: TranscriptReader = {
  recognises: (opening) => /"(?:parentUuid|leafUuid|isSnapshotUpdate)"\s*:/.test(opening),

  read(text, warn) {
    const records = recordLines(text, warn)
    const messages = withoutRepeats(records.filter(isMessage))
    // A subagent's turns are its parent's working, unless the file holds nothing else.
    const main = messages.filter(({ isSidechain }) => !isSidechain)
    const toolNames = new Map<unknown, string>()
    const turns = (main.length > 0 ? main : messages).flatMap((record) =>
      turnsOf(record, toolNames),
    )

    const first = main[0] ?? messages[0] ?? {}
    const agent = main.length > 0 ? '' : textAt(first, 'agentId') || textAt(first, 'uuid')
    const sourceId = [textAt(first, 'sessionId'), agent].filter(Boolean).join('/') || null
    const named = records.findLast(({ type }) => type === 'custom-title' || type === 'summary')
    const title = textIn(named?.customTitle ?? named?.summary) || openingOf(turns)
    return [{ format: 'claude-code', sourceId, title, turns }]
  },
}

function isMessage({ type, isMeta, isCompactSummary, isApiErrorMessage }: JsonObject): boolean {
  const isBoilerplate = isMeta || isCompactSummary || isApiErrorMessage
  return (type === 'user' || type === 'assistant') && !isBoilerplate
}

/** Resuming a session writes its earlier records again. */
function withoutRepeats(records: JsonObject[]): JsonObject[] {
  return [...new Map(records.map((record) => [record.uuid ?? record, record])).values()]
}

function turnsOf(record: JsonObject, toolNames: Map<unknown, string>): Turn[] {
  const role = record.type === 'user' && !record.isSidechain ? 'user' : 'assistant'
  const { content } = objectAt(record, 'message')
  const blocks = Array.isArray(content)
    ? content.filter(isObject)
    : [{ type: 'text', text: content }]
  // Paths inside the project are the ones that an entry should name.
  const folder = textAt(record, 'cwd')
  const fromProject = (turn: Turn): Turn =>
    folder.length > 1 ? { ...turn, text: turn.text.replaceAll(`${folder}/`, '') } : turn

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
    .map(fromProject)
}
