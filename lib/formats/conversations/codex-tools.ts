// Codex logs a tool twice: as the model's call with its output, and as an event that says how it
// ended. Where the model runs its tools from a script, only the events show what was run.
import type { JsonObject } from '../format'
import { isObject, tryParseJson } from '../reading/json'
import { objectAt, textAt } from './record-lines'
import type { Turn } from './transcript'
import { called, edited, fromFolder, returned, textIn } from './turns'

export interface ReadTurns {
  turns: Turn[]
  leftOut?: Turn[]
}

interface Call {
  payload: JsonObject
  tool: string
  action: Turn[]
  output?: JsonObject
  ending?: JsonObject
  /** For a script: events show what it ran. */
  isShown?: boolean
}

const CALLS: unknown[] = ['function_call', 'custom_tool_call', 'local_shell_call']
const OUTPUTS: unknown[] = ['function_call_output', 'custom_tool_call_output']
const ENDINGS: unknown[] = ['exec_command_end', 'patch_apply_end', 'mcp_tool_call_end']
const TOOL_ITEMS: unknown[] = ['CommandExecution', 'FileChange', 'McpToolCall']
const SCRIPT_TOOLS = ['exec', 'wait']

const OUTPUT_HEADER = /^(?:Chunk ID|Exit code|Wall time):[^]{0,300}?^Output:$/m
const FAILED_HEADER = /^(?:Process exited with code|Exit code:) -?[1-9]/m
const REFUSAL =
  /^(?:Script failed|apply_patch verification failed|(?:exec_command|write_stdin) failed|execution error|failed in sandbox)/
const FAILED_IN_SCRIPT = /"exit_code":\s*-?[1-9]/

/** The turns that each record of a tool gives. */
export function readTools(payloads: JsonObject[], folder: string): Map<JsonObject, ReadTurns> {
  const read = new Map<JsonObject, ReadTurns>()
  const calls: Call[] = []
  const byId = new Map<unknown, Call>()
  const byCommand = new Map<string, Call>()
  const seenEndings = new Set<unknown>()
  for (const payload of payloads) {
    const ending = endingIn(payload)
    if (CALLS.includes(payload.type)) {
      const call = callOf(payload)
      calls.push(call)
      byId.set(payload.call_id, call)
      byCommand.set(bareCommand(call.action[0]?.text ?? ''), call)
    } else if (OUTPUTS.includes(payload.type)) {
      const call = byId.get(payload.call_id)
      if (call && !call.output) call.output = payload
      else read.set(payload, { turns: outputOf(call?.tool ?? '', payload) })
    } else if (ending && !seenEndings.has(ending.id)) {
      seenEndings.add(ending.id ?? ending)
      const sameCommand = ending.command ? byCommand.get(commandOf(ending)) : undefined
      const call = byId.get(ending.id ?? ending) ?? (sameCommand?.ending ? undefined : sameCommand)
      if (call && !SCRIPT_TOOLS.includes(call.tool)) call.ending = ending
      else {
        read.set(payload, { turns: turnsOfEnding(ending).map(fromFolder(folder)) })
        const script = calls.at(-1)
        if (script && SCRIPT_TOOLS.includes(script.tool)) script.isShown = true
      }
    }
  }

  for (const { payload, tool, action, output, ending = {}, isShown } of calls) {
    read.set(payload, isShown ? { turns: [], leftOut: action } : { turns: action })
    if (!output) continue
    const logged = outputOf(SCRIPT_TOOLS.includes(tool) ? tool : '', output)
    const own = isShown ? [] : outputOf(tool, output, ending)
    read.set(output, { turns: own, leftOut: own.length > 0 ? [] : logged })
  }
  return read
}

function callOf(payload: JsonObject): Call {
  const name = textAt(payload, 'name') || 'shell'
  const namespace = textAt(payload, 'namespace')
  const tool = namespace.startsWith('mcp') ? `${namespace.replace(/__$/, '')}__${name}` : name
  const input = payload.action ?? payload.arguments ?? payload.input
  const parsed = typeof input === 'string' ? tryParseJson(input) : undefined
  return { payload, tool, action: called(tool, parsed ?? input) }
}

function endingIn(event: JsonObject): JsonObject | undefined {
  if (ENDINGS.includes(event.type))
    return { ...event, ...objectAt(event, 'invocation'), id: event.call_id }
  const item = objectAt(event, 'item')
  return event.type === 'item_completed' && TOOL_ITEMS.includes(item.type) ? item : undefined
}

/** Older versions wrap output in JSON, and newer ones put a header before it. */
function outputOf(tool: string, payload: JsonObject, ending: JsonObject = {}): Turn[] {
  const output = textIn(payload.output)
  const wrapped = output.startsWith('{"output"') && tryParseJson(output)
  const [header = ''] = OUTPUT_HEADER.exec(output) ?? []
  const text = isObject(wrapped) ? textIn(wrapped.output) : output.replace(header, '')
  const isError =
    hasFailed(ending) ||
    (isObject(wrapped) ? hasFailed(objectAt(wrapped, 'metadata')) : FAILED_HEADER.test(header)) ||
    REFUSAL.test(output) ||
    (SCRIPT_TOOLS.includes(tool) && FAILED_IN_SCRIPT.test(output))
  return returned(tool, text.trim() ? text : printedBy(ending), isError)
}

function turnsOfEnding(ending: JsonObject): Turn[] {
  const { command, changes } = ending
  const mcpTool = `mcp__${textAt(ending, 'server')}__${textAt(ending, 'tool')}`
  const tool = command ? 'exec_command' : changes ? 'apply_patch' : mcpTool
  const actions = isObject(changes)
    ? Object.entries(changes).flatMap(([path, change]) => edited(tool, path, diffOf(change)))
    : called(tool, command ? commandOf(ending) : ending.arguments)
  return [...actions, ...returned(tool, printedBy(ending), hasFailed(ending))]
}

function diffOf(change: unknown): string {
  if (!isObject(change)) return ''
  const whole = textAt(change, 'content').trimEnd()
  return textAt(change, 'unified_diff') || whole.replace(/^/gm, change.type === 'add' ? '+' : '-')
}

function hasFailed(ending: JsonObject): boolean {
  const result = objectAt(ending, 'result')
  return (
    Boolean(ending.exit_code || result.Err || result.isError || objectAt(result, 'Ok').isError) ||
    ending.success === false ||
    ending.status === 'failed' ||
    ending.status === 'declined'
  )
}

function printedBy(ending: JsonObject): string {
  const result = objectAt(ending, 'result')
  return (
    textAt(ending, 'aggregated_output') ||
    textIn([ending.stdout, ending.stderr, objectAt(ending, 'error').message]) ||
    textIn([result.content, objectAt(result, 'Ok').content, result.Err])
  )
}

function commandOf({ command }: JsonObject): string {
  return bareCommand([command].flat().map(textIn).join(' '))
}

/** Without the shell that it was handed to. */
function bareCommand(command: string): string {
  return command.replace(/^\S*sh(?:ell)?(?:\.exe)? (?:-NoProfile )?-(?:l?c|Command) /, '').trim()
}
