// Codex sends instructions, notices and the editor's state to the model in the user's name.
import type { JsonObject } from '../format'
import { objectAt } from './record-lines'
import type { Turn } from './transcript'
import { said, textIn } from './turns'

const PROJECT_INSTRUCTIONS = /^# AGENTS\.md instructions for /
const NOTICE =
  /^(?:# AGENTS\.md instructions\b|<\/?image\b[^>]*>$|Warning: (?:The maximum number of unified exec|apply_patch was requested|Your account was flagged))/
const OPENING_TAG = /^<([a-z]+(?:_[a-z]+)+|skill|INSTRUCTIONS)[\s>]/
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m

const ROLES = new Map<unknown, string>([
  ['user_message', 'user'],
  ['UserMessage', 'user'],
  ['agent_message', 'assistant'],
  ['AgentMessage', 'assistant'],
])

/** The message that an event repeats, in the shape of the model's item. */
export function speechOfEvent(event: JsonObject): JsonObject | undefined {
  const { type, message, content } =
    event.type === 'item_completed' ? objectAt(event, 'item') : event
  return ROLES.has(type) ? { role: ROLES.get(type), content: message ?? content } : undefined
}

/** The parts of a user's message that a person gave. `typed` holds texts that are known to be so. */
export function typedParts(message: JsonObject, typed: Set<string>): string[] {
  const { content_item_kinds: kinds } = objectAt(
    message,
    'internal_chat_message_metadata_passthrough',
  )
  return partsOf(message)
    .filter((part, at) => {
      const kind: unknown = Array.isArray(kinds) && kinds[at]
      if (typed.has(part.trim())) return true
      const isOthers = typeof kind === 'string' && kind.includes('.') && !kind.startsWith('user.')
      return !isOthers && !isInjected(part.trim())
    })
    .map(requestIn)
}

/** A user's message with all that is not plainly a project's instructions. */
export function loggedSpeech(message: JsonObject): Turn[] {
  return said('user', textIn(partsOf(message).filter((part) => !PROJECT_INSTRUCTIONS.test(part))))
}

/** An editor puts its open files and selection first, under headings of its own. */
export function requestIn(text: string): string {
  const heading = /^\s*#/.test(text) && REQUEST_HEADING.exec(text)
  return heading ? text.slice(heading.index + heading[0].length) : text
}

export function isInjected(text: string): boolean {
  const [, tag] = OPENING_TAG.exec(text) ?? []
  return tag ? text.endsWith(`</${tag}>`) : NOTICE.test(text)
}

function partsOf({ content }: JsonObject): string[] {
  return [content].flat().map(textIn)
}
