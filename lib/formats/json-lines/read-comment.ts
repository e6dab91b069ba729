import { hashOf } from '@/lib/core/hash'
import type { CommentRecord } from '../format'
import type { Fields } from '../reading/fields'

const TEXT_FIELDS = ['body', 'comment', 'text']

export function readComment(fields: Fields): CommentRecord {
  const author = fields.line('author', 'user')
  const body = fields.text(...TEXT_FIELDS)
  const createdAt = fields.date('createdAt', 'created')
  const id = fields.line('id')
  return {
    sourceId: id && id.length <= 200 ? id : hashOf([id, author, body, createdAt]),
    author,
    body,
    createdAt,
    original: fields.without(...TEXT_FIELDS),
  }
}
