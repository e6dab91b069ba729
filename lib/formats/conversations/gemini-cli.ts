import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { objectAt, objectsAt, recordLines, textAt } from './record-lines'
import type { TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

/** A slash command, or what the program sends in the user's name. */
const NOT_SPEECH =
  /^\s*(?:\/[\w:-]+(?:\s|$)|<(?:session_context|hook_context|state_snapshot)>|System: )/
const ATTACHED = /--- Content from referenced (?:files|context) ---|<hook_context>/
const WRAPPER = /^<\/?untrusted_context>$/gm
const SHELL_HEADER = /^(?:Command: [^]*?\n)?(?:Output|Stdout): (?:\(empty\))?/
const SHELL_FOOTER =
  /^(?:(?:Error|Stderr|Signal): \((?:none|empty)\)|(?:Exit Code|Background PIDs|Process Group PGID): .*)$/gm
const SHELL_FAILURE = /^(?:Exit Code: -?[1-9]|Signal: \w|Command was automatically cancelled)/m

/** A session is one JSON object, or in later versions a log of changes to it. */
export const geminiCli: TranscriptReader = {
  recognises: (opening) => /"sessionId"\s*:/.test(opening) && /"projectHash"\s*:/.test(opening),

  read(text, warn) {
    const records = recordLines(text, warn)
    const latest = (field: string): string =>
      records.map((record) => textAt(fieldsOf(record), field)).findLast(Boolean) ?? ''
    const { messages, rewound } = replay(records)
    const turns = messages.flatMap(turnsOf).map((turn) =>
      // A subagent's requests come from the main agent.
      turn.role === 'user' && records[0]?.kind === 'subagent'
        ? { ...turn, role: 'assistant' as const }
        : turn,
    )
    return [
      {
        format: 'gemini-cli',
        sourceId: latest('sessionId') || null,
        title: latest('summary') || openingOf(turns),
        turns,
        leftOut: () => rewound.flatMap(turnsOf),
      },
    ]
  },
}

function fieldsOf(record: JsonObject): JsonObject {
  return isObject(record.$set) ? record.$set : record
}

/** A message is written again each time it gains something, such as a tool's result. */
function replay(records: JsonObject[]): Record<'messages' | 'rewound', JsonObject[]> {
  const messages: JsonObject[] = []
  const rewound: JsonObject[][] = []
  const places = new Map<unknown, number>()
  const placeOf = (id: unknown): number => {
    const place = places.get(id) ?? messages.length
    return id !== undefined && messages[place]?.id === id ? place : messages.length
  }
  for (const record of records) {
    if (record.$rewindTo) rewound.push(messages.splice(placeOf(record.$rewindTo)))
    // A later list is the history after compression, which has lost the earlier turns.
    const listed = messages.length === 0 ? objectsAt(fieldsOf(record), 'messages') : []
    for (const message of record.id ? [record] : listed) {
      const place = placeOf(message.id)
      places.set(message.id, place)
      messages[place] = message
    }
  }
  return { messages, rewound: rewound.flat() }
}

function turnsOf(message: JsonObject): Turn[] {
  const parts = [message.displayContent ?? message.content].flat()
  const text = textIn(parts.filter((part) => !isObject(part) || !part.thought))
  if (message.type === 'user')
    return NOT_SPEECH.test(text) ? [] : said('user', text.split(ATTACHED, 1)[0]!)
  if (message.type !== 'gemini') return []
  return [...said('assistant', text), ...objectsAt(message, 'toolCalls').flatMap(turnsOfCall)]
}

function turnsOfCall(call: JsonObject): Turn[] {
  const tool = textAt(call, 'name')
  const responses = objectsAt(call, 'result').map((part) => objectAt(part, 'functionResponse'))
  const own = responses.find(({ id }) => id === call.id) ?? responses[0] ?? {}
  const { output, error } = objectAt(own, 'response')
  const text = (textIn([output, error]) || textIn(call.resultDisplay)).replace(WRAPPER, '').trim()
  // A command that ran counts as a success, whatever its exit code.
  const isShell = tool === 'run_shell_command'
  const isError =
    Boolean(error) ||
    call.status === 'error' ||
    call.status === 'cancelled' ||
    (isShell && SHELL_FAILURE.test(text))
  const printed = isShell ? text.replace(SHELL_HEADER, '').replace(SHELL_FOOTER, '') : text
  return [...called(tool, call.args), ...returned(tool, printed, isError)]
}
