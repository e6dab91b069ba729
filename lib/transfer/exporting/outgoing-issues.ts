import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { JsonObject } from '@/lib/formats/format'
import type { Format, OutgoingIssue } from '@/lib/formats/writer'
import { toIssue } from '@/lib/issues/stored-issue'

const ISSUES_PER_QUERY = 500

/** Deleted ones too, since a tracker that lost them would bring them back. */
export async function loadOutgoingIssues(
  projectId: string,
  { name, issueWriter }: Format,
): Promise<OutgoingIssue[]> {
  if (!issueWriter) return []
  const listed = await db().issue.findMany({
    where: { projectId, ...(!issueWriter.takesAnyIssue && { sourceFormat: name }) },
    select: { id: true },
  })
  const issues: OutgoingIssue[] = []
  for (const batch of inBatches(listed, ISSUES_PER_QUERY)) {
    const rows = await db().issue.findMany({
      where: { id: { in: batch.map(({ id }) => id) } },
      include: { comments: { orderBy: { position: 'asc' } }, sourceRecord: true },
    })
    for (const { comments, sourceRecord, ...row } of rows) {
      const record = sourceRecord?.format === name ? sourceRecord : null
      const issue = toIssue(row)
      issues.push({
        ...issue,
        content: issue,
        comments: comments.map((comment) => ({
          ...comment,
          original: comment.original as JsonObject,
        })),
        original: record && (JSON.parse(record.original) as JsonObject),
        attachments: (record?.attachments ?? []) as JsonObject[],
      })
    }
  }
  return issues.sort((a, b) => (a.key < b.key ? -1 : 1))
}
