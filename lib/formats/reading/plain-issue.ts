import type { IssueRecord } from '../format'
import { readComment } from './comment'
import type { Fields } from './fields'

/** An issue whose fields have the names that most trackers use. */
export function readPlainIssue(fields: Fields, idNames = ['id', 'key', 'number']): IssueRecord {
  const closedAt = fields.date('closedAt')
  // Some trackers give only the number of comments.
  const comments = Array.isArray(fields.value('comments')) ? fields.each('comments', 'body') : []
  return {
    place: fields.place,
    sourceId: fields.id(...idNames),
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
    comments: comments.map(readComment),
    createdAt: fields.date('createdAt', 'created'),
    updatedAt: fields.date('updatedAt', 'updated'),
    closedAt,
    original: fields.without('body', 'description', 'comments'),
  }
}
