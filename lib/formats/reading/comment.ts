import { hashOf } from '@/lib/core/hash'
import type { CommentRecord } from '../format'
import type { Fields } from './fields'

const TEXT_FIELDS = ['body', 'comment', 'text']

/** One with no id is known by its place among its issue's comments. */
export function readComment(fields: Fields, position: number): CommentRecord {
  const author = fields.line('author', 'user')
  const body = fields.text(...TEXT_FIELDS)
  const createdAt = fields.date('createdAt', 'created')
  const id = fields.line('id')
  return {
    sourceId: id.length > 200 ? hashOf(id) : id || `#${position}`,
    author,
    body,
    createdAt,
    original: fields.without(...TEXT_FIELDS),
  }
}
