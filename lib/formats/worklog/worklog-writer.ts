import { withSortedKeys } from '@/lib/core/hash'
import { stateOf, type IssueContent } from '@/lib/issues/issue-model'
import type { JsonObject } from '../format'
import { Fields } from '../reading/fields'
import { createProblemLog } from '../reading/problem-log'
import type { IssueWriter, OutgoingIssue } from '../writer'
import { isSameJson } from '../writing/edit-list'
import { RecordDraft } from '../writing/record-draft'
import { CLOSING_WORDS, contentOfItem } from './worklog-item'

const OPEN_STATUSES = ['open', 'in-progress', 'blocked']

/** In the order of Worklog's own exporter: items by id, then comments by item, time and id. */
export const worklogWriter: IssueWriter = {
  takesAnyIssue: true,
  write(store, given) {
    const issues = given.toSorted((a, b) => (a.key < b.key ? -1 : 1))
    const lines = [
      ...issues.map((issue) => ({ type: 'workitem', data: writeItem(issue) })),
      ...issues.flatMap(writeComments).map((data) => ({ type: 'comment', data })),
      ...issues.flatMap(({ key, attachments }) =>
        attachments.map(({ type, data }) => ({
          type,
          data: { ...(data as JsonObject), workItemId: key },
        })),
      ),
    ]
    const bytes = lines.map((line) => Buffer.from(`${JSON.stringify(line, withSortedKeys)}\n`))
    store.setBytes('worklog-data.jsonl', Buffer.concat(bytes))
  },
}

function writeItem(issue: OutgoingIssue): JsonObject {
  const { key, content, original, updatedAt } = issue
  const item = new RecordDraft(original ?? newItem(issue))
  const stated = contentOfItem(new Fields(item.record, { file: '', line: 1 }, createProblemLog()))
  const follow = (
    field: keyof IssueContent,
    name: string,
    value: unknown = content[field],
  ): void => {
    if (!isSameJson(stated[field], content[field])) item.put(name, value)
  }
  if (String(item.get('id')) !== key) item.put('id', key)
  item.put('description', content.body)
  follow('title', 'title')
  follow('status', 'status', statusOf(content.status))
  follow('type', 'issueType')
  follow('labels', 'tags')
  follow('parentKey', 'parentId')
  follow(
    'dependencies',
    'dependencies',
    content.dependencies.map((to) => ({ from: key, to })),
  )
  // Worklog keeps the version that was updated last, so an edit in Cairn has to say so.
  if (updatedAt.getTime() > Date.parse(String(item.get('updatedAt'))))
    item.put('updatedAt', updatedAt.toISOString())
  return item.record
}

function newItem({ key, content, createdAt, updatedAt }: OutgoingIssue): JsonObject {
  return {
    id: key,
    title: '',
    status: 'open',
    priority: 'medium',
    stage: stateOf(content.status) === 'closed' ? 'done' : '',
    issueType: '',
    sortIndex: 0,
    parentId: null,
    tags: [],
    dependencies: [],
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
    assignee: '',
    createdBy: '',
    deletedBy: '',
    deleteReason: '',
    risk: '',
    effort: '',
    needsProducerReview: false,
  }
}

function statusOf(status: string): string {
  const state = stateOf(status)
  if (state !== 'open') return state === 'closed' ? 'completed' : 'deleted'
  const word = status.toLowerCase().replace(/[\s_]+/g, '-')
  return OPEN_STATUSES.includes(word) ? word : 'open'
}

function writeComments({
  key,
  comments,
  content,
  closedAt,
  updatedAt,
  original,
}: OutgoingIssue): JsonObject[] {
  const sorted = comments.toSorted(
    (a, b) => Number(a.createdAt) - Number(b.createdAt) || (a.sourceId < b.sourceId ? -1 : 1),
  )
  if (original)
    return sorted.map((comment) => ({
      ...comment.original,
      workItemId: key,
      comment: comment.body,
    }))

  // A closing comment is Worklog's only place for a resolution.
  const closing = {
    author: 'worklog',
    body: `${CLOSING_WORDS} ${content.resolution}`,
    createdAt: closedAt ?? updatedAt,
  }
  const isResolved = content.resolution !== '' && stateOf(content.status) === 'closed'
  return [...sorted, ...(isResolved ? [closing] : [])].map(({ author, body, createdAt }, at) => ({
    id: `${key}-C${at + 1}`,
    workItemId: key,
    author,
    comment: body,
    createdAt: createdAt.toISOString(),
    references: [],
  }))
}
