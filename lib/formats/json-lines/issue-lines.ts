import type { CommentRecord, Format, IssueRecord } from '../format'
import { LAYOUTS } from '../layouts'
import { checkedIssue } from '../reading/checks'
import type { Fields } from '../reading/fields'
import { isObject } from '../reading/json'
import { readComment } from './read-comment'
import { readLines } from './read-lines'

export const issueLines: Format = {
  ...LAYOUTS.issueLines,
  placeLooseFile: (name) => (/\.(?:jsonl|ndjson)$/i.test(name) ? name : null),
  read: (files, log) => ({ issues: readLines('issues', files, log, readIssue) }),
}

function readIssue(fields: Fields): IssueRecord {
  const closedAt = fields.date('closedAt')
  return checkedIssue({
    place: fields.place,
    sourceId: fields.id('id', 'key', 'number'),
    content: {
      title: fields.line('title', 'summary'),
      body: fields.text('body', 'description'),
      status: fields.line('status', 'state') || (closedAt ? 'closed' : 'open'),
      type: fields.line('type', 'issueType'),
      resolution: fields.line('resolution'),
      labels: fields.list('labels', 'tags'),
      parentKey: fields.id('parent', 'parentId'),
      dependencies: fields.list('dependencies'),
    },
    comments: commentsOf(fields),
    createdAt: fields.date('createdAt', 'created'),
    updatedAt: fields.date('updatedAt', 'updated'),
    closedAt,
    original: fields.without('body', 'description'),
  })
}

function commentsOf(fields: Fields): CommentRecord[] {
  const comments = fields.value('comments')
  if (!Array.isArray(comments)) return []
  return comments.map((comment: unknown, position) =>
    readComment(fields.of(isObject(comment) ? comment : { body: comment }), position),
  )
}
