import { v7 as uuidv7 } from 'uuid'
// The only code that writes issues, so that their labels and publications always follow.
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { insertRows } from '@/lib/db/insert-rows'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { asJson, type Prisma } from '@/lib/db/rows'
import type { CommentRecord } from '@/lib/formats/format'
import { withReplacedMarks } from '@/lib/formats/issue-marks'
import { foldIssueKey, stateOf, type IssueContent } from '@/lib/model/issue'
import { ownTextHash } from '@/lib/model/own-text'
import { findSections, holdsText } from '@/lib/model/sections'
import type { Write } from '@/lib/projects/write-project'

export type IssueChanges = Partial<
  IssueContent &
    Pick<
      Issue,
      | 'state'
      | 'sourceFormat'
      | 'sourceId'
      | 'planPath'
      | 'duplicateOf'
      | 'trackerSource'
      | 'trackerHash'
      | 'url'
      | 'editedFields'
      | 'createdAt'
      | 'updatedAt'
      | 'closedAt'
    >
>

export type NewIssue = IssueContent & IssueChanges & { key: string; comments?: CommentRecord[] }

/**
 * Returns the new rows' ids, in the order given. Issues are news if they have only just been opened;
 * those that an import or a first sync brings are history.
 */
export async function insertIssues(
  write: Write,
  drafts: NewIssue[],
  { areNews = false } = {},
): Promise<string[]> {
  const issues = (await write.redactLong(drafts)).map(
    ({ comments = [], createdAt = write.now, ...draft }) => ({
      comments,
      row: {
        ...draft,
        // Random ids would have each write touch pages all over several indexes.
        id: uuidv7(),
        projectId: write.projectId,
        foldedKey: foldIssueKey(draft.key),
        state: draft.state ?? stateOf(draft.status),
        editedFields: [],
        version: 1,
        changedAt: write.change,
        createdAt,
        updatedAt: draft.updatedAt ?? createdAt,
      },
    }),
  )
  await insertRows(
    'Issue',
    issues.map(({ row }) => row),
  )
  await insertRows(
    'IssueLabel',
    issues.flatMap(({ row }) => labelRows(row)),
  )
  await insertRows(
    'IssueComment',
    issues.flatMap(({ row, comments }) => commentRows(row, comments)),
  )
  const issueIds = issues.map(({ row }) => row.id)
  write.emit({ type: 'issues.added', issueIds })
  for (const {
    row: { id: issueId, state },
  } of areNews ? issues : []) {
    write.emit({ type: 'issue.opened', issueId })
    if (state === 'closed') write.emit({ type: 'issue.closed', issueId })
  }
  return issueIds
}

/** Given comments are added or replaced; the others stay. A reopening that is not news is history. */
export async function reviseIssue(
  write: Write,
  before: Issue,
  changes: IssueChanges,
  comments: CommentRecord[] = [],
  { isNews = true } = {},
): Promise<Issue> {
  const { status = before.status } = changes
  const row = await db().issue.update({
    where: { id: before.id },
    data: {
      ...(await write.redactLong(changes)),
      state: changes.state ?? (status === before.status ? before.state : stateOf(status)),
      earlierMarks: withReplacedMarks(before, changes),
      version: before.version + 1,
      changedAt: write.change,
      updatedAt: changes.updatedAt ?? write.now,
    },
  })
  const issue = toIssue(row)
  const issueId = issue.id
  write.emit({ type: 'issue.changed', issueId })
  if (before.state === 'open' && issue.state === 'closed')
    write.emit({ type: 'issue.closed', issueId })
  if (isNews && before.state === 'closed' && issue.state === 'open')
    write.emit({ type: 'issue.opened', issueId, isReopened: true })
  if (changes.labels) {
    await db().issueLabel.deleteMany({ where: { issueId } })
    await db().issueLabel.createMany({ data: labelRows(issue) })
  }
  await replaceComments(write, issue, comments)
  await db().publication.updateMany({
    where: { issueId, outdatedAt: null, ownTextHash: { not: ownTextHash(issue) } },
    data: { outdatedAt: write.now },
  })
  return issue
}

/** No preview rests on comments, so the issue keeps its version. Search still has to hear of them. */
export async function putComments(
  write: Write,
  issue: Issue,
  comments: CommentRecord[],
): Promise<void> {
  if (comments.length === 0) return
  await replaceComments(write, issue, comments)
  await db().issue.update({ where: { id: issue.id }, data: { changedAt: write.change } })
}

/** Deleting a published section by hand takes the publication back. */
export async function noticeRemovedSections(
  write: Write,
  issueId: string,
  body: string,
  destinations = ['copy', 'description'],
): Promise<void> {
  const remaining = findSections(body).map(({ kind }) => kind)
  await db().publication.updateMany({
    where: {
      issueId,
      status: 'live',
      destination: { in: destinations },
      kind: { notIn: remaining },
    },
    data: { status: 'reverted', revertedAt: write.now },
  })
}

/** Putting it back, as an undo does, makes that publication live again. */
export async function noticeReturnedSections(
  _write: Write,
  before: Issue,
  body: string,
): Promise<void> {
  for (const kind of unique(findSections(body).map((section) => section.kind))) {
    const publications = await db().publication.findMany({
      where: { issueId: before.id, kind },
      orderBy: { issueVersion: 'desc' },
    })
    if (publications.some(({ status }) => status === 'live')) continue
    const returned = publications.find(
      ({ destination, text }) =>
        destination !== 'comment' && holdsText(body, text) && !holdsText(before.body, text),
    )
    if (!returned) continue
    const data = { status: 'live', revertedAt: null }
    await db().publication.update({ where: { id: returned.id }, data })
  }
}

async function replaceComments(
  write: Write,
  issue: Issue,
  comments: CommentRecord[],
): Promise<void> {
  if (comments.length === 0) return
  const sourceIds = comments.map(({ sourceId }) => sourceId)
  await db().issueComment.deleteMany({ where: { issueId: issue.id, sourceId: { in: sourceIds } } })
  await db().issueComment.createMany({ data: commentRows(issue, await write.redactLong(comments)) })
  write.emit({ type: 'issue.discussed', issueId: issue.id })
}

function labelRows(issue: { id: string; labels: string[] }): Prisma.IssueLabelCreateManyInput[] {
  const labels = unique(issue.labels.map((label) => label.toLowerCase()))
  return labels.map((label) => ({ issueId: issue.id, label }))
}

function commentRows(
  issue: { id: string; updatedAt: Date },
  comments: CommentRecord[],
): Prisma.IssueCommentCreateManyInput[] {
  // An append-only file repeats a comment when it is edited; the last copy is the current one.
  const latest = new Map(comments.map((comment) => [comment.sourceId, comment]))
  return Array.from(latest.values(), (comment, position) => ({
    ...comment,
    position,
    issueId: issue.id,
    original: asJson(comment.original),
    createdAt: comment.createdAt ?? issue.updatedAt,
  }))
}
