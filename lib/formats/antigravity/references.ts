import { oneLine } from '@/lib/core/wording'
import type { JsonObject } from '../format'
import { isObject } from '../reading/json'

export interface Reference {
  type: 'file' | 'conversation_id' | 'url' | 'artifact' | 'other'
  value: string
}

/** One of a Knowledge Item's references, in any of the shapes that they come in. */
export function readReference(given: unknown): Reference {
  const record: JsonObject = isObject(given) ? given : { value: given }
  const stated = typeof record.type === 'string' ? record.type.toLowerCase() : ''
  const found = record.value ?? record.conversationId ?? record.id ?? record.path ?? record.url
  const value = typeof found === 'string' ? oneLine(found) : ''
  if (value === '') return { type: 'other', value }
  if (
    stated.startsWith('conversation') ||
    'conversationId' in record ||
    /^conversation:/.test(value)
  )
    return { type: 'conversation_id', value: value.replace(/^conversation:\s*/, '') }
  if (/^https?:\/\//.test(value)) return { type: 'url', value }
  if (stated !== 'file' && (stated !== '' || /\s/.test(value))) return { type: 'other', value }
  const isArtifact = /^artifacts[\\/]|knowledge[^\\/]*[\\/][^\\/]+[\\/]artifacts[\\/]/.test(value)
  return { type: isArtifact ? 'artifact' : 'file', value }
}
