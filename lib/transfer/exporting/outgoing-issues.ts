import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { attachmentsSchema, sourceObjectSchema, sourceTextSchema } from '@/lib/db/records/source'
import type { Format, OutgoingIssue } from '@/lib/formats/writer'
import { stateOf } from '@/lib/model/issue'
import type { Project } from '@/lib/model/project'

/** An issue with all that writing it to a file takes. */
export interface WholeIssue extends Pick<OutgoingIssue, 'comments' | 'original' | 'attachments'> {
  issue: Issue
}

/** Each issue's id in a file, by its key. */
type Ids = Map<string, string>

const ISSUES_PER_QUERY = 500

/** Every issue that a format takes, as for a store that has none yet. */
export async function loadOutgoingIssues(
  project: Project,
  format: Format,
): Promise<OutgoingIssue[]> {
  const wholes = await loadIssues(project.id, format)
  const ids = giveIds(project, format, wholes)
  return wholes.map((whole) => toOutgoing(whole, ids))
}

/** Deleted ones too, since a tracker that lost them would bring them back. */
export async function loadIssues(
  projectId: string,
  { name, issueWriter }: Format,
): Promise<WholeIssue[]> {
  if (!issueWriter) return []
  const listed = await db().issue.findMany({
    where: { projectId, ...(!issueWriter.takesAnyIssue && { sourceFormat: name }) },
    select: { id: true },
  })
  const wholes: WholeIssue[] = []
  for (const batch of inBatches(listed, ISSUES_PER_QUERY)) {
    const rows = await db().issue.findMany({
      where: { id: { in: batch.map(({ id }) => id) } },
      include: { comments: { orderBy: { position: 'asc' } }, sourceRecord: true },
    })
    for (const { comments, sourceRecord, ...row } of rows) {
      const record = sourceRecord?.format === name ? sourceRecord : null
      wholes.push({
        // Another tool cannot know that this team's "Released" is closed.
        issue: toIssue(stateOf(row.status) === row.state ? row : { ...row, status: row.state }),
        comments: comments.map((comment) => ({
          ...comment,
          original: sourceObjectSchema.parse(comment.original),
        })),
        original: record && sourceTextSchema.parse(record.original),
        attachments: attachmentsSchema.parse(record?.attachments ?? []),
      })
    }
  }
  return wholes.sort((a, b) => (a.issue.key < b.issue.key ? -1 : 1))
}

/** An issue keeps its key if the format's tool can use it, and no other record has it. */
export function giveIds(
  project: Project,
  { issueWriter }: Format,
  wholes: WholeIssue[],
  inStore: Ids = new Map(),
  takenIds: string[] = [],
): Ids {
  const ids = new Map(inStore)
  const taken = new Set(takenIds)
  const wishes = wholes
    .filter(({ issue }) => !ids.has(issue.key))
    .map(({ issue: { key, sourceId }, original }) => {
      const isItsOwn = original && key === sourceId
      return { key, wish: isItsOwn ? key : (issueWriter?.idFor?.(key, project.key) ?? key) }
    })
    .sort((a, b) => Number(a.wish !== a.key) - Number(b.wish !== b.key))
  for (const { key, wish } of wishes) {
    let id = wish
    for (let copy = 2; taken.has(id); copy += 1) id = `${wish}-${copy}`
    taken.add(id)
    ids.set(key, id)
  }
  return ids
}

export function toOutgoing({ issue, ...rest }: WholeIssue, ids: Ids): OutgoingIssue {
  const { createdAt, updatedAt, closedAt } = issue
  const key = ids.get(issue.key)!
  return { ...rest, key, content: withIds(issue, ids), createdAt, updatedAt, closedAt }
}

/** With its links as the file has to name them. */
export function withIds(issue: Issue, ids: Ids): Issue {
  const idOf = (key: string): string => ids.get(key) ?? key
  const parentKey = issue.parentKey && idOf(issue.parentKey)
  return { ...issue, parentKey, dependencies: issue.dependencies.map(idOf) }
}
