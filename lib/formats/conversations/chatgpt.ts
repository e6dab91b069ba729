import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import { branchTo, eachConversation } from './exported-chats'
import { objectAt, textAt } from './record-lines'
import type { Transcript, TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said, textIn } from './turns'

const UNSPOKEN = ['user_editable_context', 'model_editable_context', 'thoughts', 'reasoning_recap']
const CITATION_MARK = /\uE200[^\uE201]{0,300}\uE201|[\uE200-\uE206]/g

export const chatGpt: TranscriptReader = {
  recognises: (opening) =>
    /"mapping"\s*:\s*\{/.test(opening) && /"(?:create_time|current_node|author)"\s*:/.test(opening),
  read: eachConversation(transcriptOf),
}

function transcriptOf(conversation: unknown): Transcript {
  if (!isObject(conversation) || !isObject(conversation.mapping))
    throw new UnreadableError('It has no "mapping" of messages.')
  const { mapping } = conversation
  const last = mapping[textAt(conversation, 'current_node')] ?? Object.values(mapping).at(-1)
  const shown = new Set(branchTo(last, (node) => mapping[textAt(node, 'parent')]))
  const turnsOfNode = (node: JsonObject): Turn[] => turnsOf(objectAt(node, 'message'))
  const turns = [...shown].flatMap(turnsOfNode)
  return {
    format: 'chatgpt',
    sourceId: textAt(conversation, 'conversation_id') || textAt(conversation, 'id') || null,
    title: textAt(conversation, 'title') || openingOf(turns),
    turns,
    leftOut: () =>
      Object.values(mapping)
        .filter(isObject)
        .filter((node) => !shown.has(node))
        .flatMap(turnsOfNode),
  }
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
