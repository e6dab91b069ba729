import type { JsonObject } from '../format'
import { isObject, tryParseJson } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import { branchTo, eachConversation } from './exported-chats'
import { objectAt, objectsAt, textAt } from './record-lines'
import type { Transcript, TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

export const claudeAi: TranscriptReader = {
  recognises: (opening) => /"chat_messages"\s*:\s*\[/.test(opening),
  read: eachConversation(transcriptOf),
}

function transcriptOf(conversation: unknown): Transcript {
  if (!isObject(conversation) || !Array.isArray(conversation.chat_messages))
    throw new UnreadableError('It has no list of "chat_messages".')
  const messages = objectsAt(conversation, 'chat_messages')
  const shown = new Set(shownMessages(messages, conversation.current_leaf_message_uuid))
  const turns = [...shown].flatMap(turnsOf)
  return {
    format: 'claude-ai',
    sourceId: textAt(conversation, 'uuid') || null,
    title: textAt(conversation, 'name') || openingOf(turns),
    turns,
    leftOut: () => messages.filter((message) => !shown.has(message)).flatMap(turnsOf),
  }
}

/** Older exports name no parents, and so show no branches. */
function shownMessages(messages: JsonObject[], current: unknown): JsonObject[] {
  const byId = new Map<unknown, JsonObject>(
    messages.map((message) => [message.uuid ?? message, message]),
  )
  const parentOf = (message: JsonObject): unknown => byId.get(message.parent_message_uuid)
  return messages.some(parentOf)
    ? branchTo(byId.get(current) ?? messages.at(-1), parentOf)
    : messages
}

function turnsOf(message: JsonObject): Turn[] {
  const role = /^\s*(?:human|user)/i.test(textAt(message, 'sender')) ? 'user' : 'assistant'
  const blocks = objectsAt(message, 'content')
  // A pasted log or file is material, and not something that the user said.
  const attached = objectsAt(message, 'attachments').flatMap((attachment) =>
    returned('attachment', textAt(attachment, 'extracted_content')),
  )
  if (blocks.length === 0) return [...attached, ...said(role, textAt(message, 'text'))]
  const spoken = blocks.flatMap((block) => {
    const tool = textAt(block, 'name')
    if (block.type === 'tool_use') return called(tool, inputOf(tool, objectAt(block, 'input')))
    if (block.type === 'tool_result') return outputOf(tool, block)
    return block.type === 'text' ? said(role, textIn(block)) : []
  })
  return [...attached, ...spoken]
}

/** An edit of a file or an artifact, in the names that Claude Code gives one. */
function inputOf(tool: string, input: JsonObject): JsonObject {
  const file_path = input.path ?? input.title ?? input.id
  if (typeof input.old_str === 'string')
    return { file_path, old_string: input.old_str, new_string: textAt(input, 'new_str') }
  const content = tool === 'artifacts' ? input.content : input.file_text
  return typeof content === 'string' ? { file_path: file_path ?? tool, content } : input
}

/** A command's result is JSON, and is not marked as an error when the command fails. */
function outputOf(tool: string, block: JsonObject): Turn[] {
  const text = textIn(block.content)
  const run = text.startsWith('{') && tryParseJson(text)
  return isObject(run) && 'returncode' in run
    ? returned(tool, textIn([run.stdout, run.stderr]), Boolean(run.returncode))
    : returned(tool, text, block.is_error === true)
}
