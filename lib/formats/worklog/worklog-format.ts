import { groupBy } from '@/lib/core/lists'
import { stateOf } from '@/lib/issues/issue-model'
import type { CommentRecord, Format, IssueRecord, ProblemLog } from '../format'
import { readComment } from '../json-lines/read-comment'
import { LAYOUTS } from '../layouts'
import { checkedIssue } from '../reading/checks'
import { Fields } from '../reading/fields'
import { isObject, parseJsonLines } from '../reading/json'

interface WorklogLine {
  type: string
  data: Fields
}

const CLOSING_COMMENT = /^Closed with reason:\s*(.*)/

export const worklog: Format = {
  ...LAYOUTS.worklog,

  placeLooseFile(name, text) {
    const isWorklog =
      /^worklog-data.*\.jsonl$/i.test(name) ||
      /"__worklog_sync__"|"type"\s*:\s*"workitem"/i.test(text.slice(0, 1_000_000))
    return isWorklog ? '.worklog/worklog-data.jsonl' : null
  },

  read(files, log) {
    const lines = files.flatMap(
      (file) => log.file(file, (text) => readLines(text, file.label, log)) ?? [],
    )
    const attachments = groupBy(
      lines.filter(({ type }) => type !== 'workitem'),
      ({ data }) => data.line('workItemId'),
    )
    const issues = lines
      .filter(({ type }) => type === 'workitem')
      .flatMap(({ data }) =>
        log.record('issues', data.place, () =>
          readItem(data, attachments.get(data.line('id')) ?? []),
        ),
      )

    for (const { sourceId } of issues) attachments.delete(sourceId ?? '')
    for (const [itemId, strays] of attachments) {
      for (const { type, data } of strays) {
        data.warn(
          `This ${type} belongs to ${itemId || 'nothing'}, which is not in the file. It was skipped.`,
        )
      }
    }
    return { issues }
  },
}

function readLines(text: string, file: string, log: ProblemLog): WorklogLine[] {
  return parseJsonLines(text).flatMap(({ line, read }) =>
    log
      .record('issues', { file, line }, (): WorklogLine[] => {
        const fields = new Fields(read(), { file, line }, log)
        if (fields.value('__worklog_sync__')) return []
        // Old files hold bare items.
        if (!isObject(fields.value('data'))) return [{ type: 'workitem', data: fields }]
        return [
          { type: fields.line('type').toLowerCase() || 'workitem', data: fields.nested('data') },
        ]
      })
      .flat(),
  )
}

function readItem(item: Fields, attachments: WorklogLine[]): IssueRecord {
  const id = item.id('id')
  const status = (item.line('status') || 'open').toLowerCase().replaceAll('_', '-')
  const updatedAt = item.date('updatedAt')
  const comments = attachments
    .filter(({ type }) => type === 'comment')
    .map(({ data }, position) => readComment(data, position))
  const isClosed = stateOf(status) === 'closed'
  const closing = isClosed ? closingCommentOf(comments) : undefined
  const otherLines = attachments
    .filter(({ type }) => type !== 'comment')
    .map(({ type, data }) => ({ type, data: data.record }))

  return checkedIssue({
    place: item.place,
    sourceId: id,
    content: {
      title: item.line('title'),
      body: item.text('description'),
      status,
      type: item.line('issueType'),
      resolution: CLOSING_COMMENT.exec(closing?.body ?? '')?.[1] ?? '',
      labels: item.list('tags'),
      parentKey: item.id('parentId'),
      dependencies: dependenciesOf(item, id),
    },
    comments,
    createdAt: item.date('createdAt'),
    updatedAt,
    // Worklog records no closing date; the last change is the nearest thing.
    closedAt: isClosed ? (closing?.createdAt ?? updatedAt) : null,
    original: { item: item.without('description'), otherLines },
  })
}

function closingCommentOf(comments: CommentRecord[]): CommentRecord | undefined {
  return comments
    .filter(({ body }) => CLOSING_COMMENT.test(body))
    .sort((a, b) => Number(a.createdAt) - Number(b.createdAt))
    .at(-1)
}

function dependenciesOf(item: Fields, id: string | null): string[] {
  const edges = item.value('dependencies')
  if (!Array.isArray(edges)) return []
  return edges.flatMap((edge: unknown) => {
    if (typeof edge === 'string') return edge
    return isObject(edge) && typeof edge.to === 'string' && edge.to !== id ? edge.to : []
  })
}
