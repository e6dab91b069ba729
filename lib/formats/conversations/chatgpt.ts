import type { JsonObject } from '../format'
import { isObject, parseJsonLines } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import { objectAt, textAt } from './record-lines'
import type { Transcript, TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

const UNSPOKEN = ['user_editable_context', 'model_editable_context', 'thoughts', 'reasoning_recap']
const CITATION_MARK = /\uE200[^\uE201]{0,300}\uE201|[\uE200-\uE206]/g

export const chatGpt: TranscriptReader = {
  recognises: (opening) =>
    /"mapping"\s*:\s*\{/.test(opening) && /"(?:create_time|current_node|author)"\s*:/.test(opening),

  read: (text, warn) =>
    parseJsonLines(text).flatMap(({ line, read }) => {
      try {
        return transcriptOf(read())
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error
        warn(line, `${error.message} The conversation was skipped.`)
        return []
      }
    }),
}

function transcriptOf(conversation: unknown): Transcript {
  if (!isObject(conversation) || !isObject(conversation.mapping))
    throw new UnreadableError('It has no "mapping" of messages.')
  const turns = shownBranch(conversation.mapping, textAt(conversation, 'current_node')).flatMap(
    (node) => turnsOf(objectAt(node, 'message')),
  )
  return {
    format: 'chatgpt',
    sourceId: textAt(conversation, 'conversation_id') || textAt(conversation, 'id') || null,
    title: textAt(conversation, 'title') || openingOf(turns),
    turns,
  }
}

/** Editing a message starts a branch. The conversation is the one that ends at the current node. */
function shownBranch(mapping: JsonObject, current: string): JsonObject[] {
  const branch = new Set<JsonObject>()
  let node = mapping[current] ?? Object.values(mapping).at(-1)
  while (isObject(node) && !branch.has(node)) {
    branch.add(node)
    node = mapping[textAt(node, 'parent')]
  }
  return [...branch].reverse()
}

function turnsOf(message: JsonObject): Turn[] {
  const author = objectAt(message, 'author')
  const content = objectAt(message, 'content')
  const isHidden = objectAt(message, 'metadata').is_visually_hidden_from_conversation
  if (isHidden || UNSPOKEN.includes(textAt(content, 'content_type'))) return []

  const text = textIn(content.parts ?? content.text ?? content.result).replace(CITATION_MARK, '')
  if (author.role === 'tool') return returned(textAt(author, 'name'), text)
  if (author.role !== 'user' && author.role !== 'assistant') return []
  const recipient = textAt(message, 'recipient') || 'all'
  return recipient === 'all' ? said(author.role, text) : called(recipient, text)
}
