import type { JsonObject } from '../format'
import { isObject, tryParseJson } from '../reading/json'
import { objectAt, recordLines, textAt } from './record-lines'
import type { TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

const PROJECT_INSTRUCTIONS = /^# AGENTS\.md instructions for /
const OUTPUT_HEADER = /^(?:Chunk ID|Exit code|Wall time):[^]{0,300}?^Output:$/m
const FAILED = /^(?:Process exited with code|Exit code:) -?[1-9]/m

export const codex: TranscriptReader = {
  recognises: (opening) =>
    /"type"\s*:\s*"(?:session_meta|response_item|event_msg)"/.test(opening) &&
    /"payload"\s*:/.test(opening),

  read(text, warn) {
    const records = recordLines(text, warn)
    const payloadsOf = (wanted: string): JsonObject[] =>
      records.filter(({ type }) => type === wanted).map((record) => objectAt(record, 'payload'))
    const toolNames = new Map<unknown, string>()
    const items = payloadsOf('response_item').flatMap((item) => turnsOf(item, toolNames))
    // Speech is logged twice, as an item and as an event. Only items have the tools too.
    const turns = items.length > 0 ? items : payloadsOf('event_msg').flatMap(speechOf)
    const sourceId = textAt(payloadsOf('session_meta')[0] ?? {}, 'id') || null
    return [{ format: 'codex', sourceId, title: openingOf(turns), turns }]
  },
}

function turnsOf(item: JsonObject, toolNames: Map<unknown, string>): Turn[] {
  const { type, role } = item
  if (type === 'message' && (role === 'user' || role === 'assistant')) {
    const parts = [item.content].flat().map(textIn)
    return said(role, textIn(parts.filter((part) => !PROJECT_INSTRUCTIONS.test(part))))
  }
  if (type === 'function_call' || type === 'custom_tool_call') {
    toolNames.set(item.call_id, textAt(item, 'name'))
    const input = textIn(item.arguments ?? item.input)
    return called(textAt(item, 'name'), tryParseJson(input) ?? input)
  }
  const isOutput = type === 'function_call_output' || type === 'custom_tool_call_output'
  return isOutput ? outputOf(toolNames.get(item.call_id) ?? '', textIn(item.output)) : []
}

/** Older versions wrap output in JSON, and newer ones put a header before it. */
function outputOf(tool: string, output: string): Turn[] {
  const wrapped = output.startsWith('{"output"') && tryParseJson(output)
  if (isObject(wrapped)) {
    return returned(tool, textIn(wrapped.output), Boolean(objectAt(wrapped, 'metadata').exit_code))
  }
  const [header = ''] = OUTPUT_HEADER.exec(output) ?? []
  return returned(tool, output.replace(header, ''), FAILED.test(header))
}

function speechOf({ type, message }: JsonObject): Turn[] {
  if (type === 'user_message') return said('user', textIn(message))
  return type === 'agent_message' ? said('assistant', textIn(message)) : []
}
