// Issues that an earlier import made of what is no issue, or made twice.
import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { NOT_DELETED } from '@/lib/model/issue'
import type { SourcedStore } from '../sources/read-sources'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'

/** The ids of the blank issues that stand for a tracker's entries, such as beads' memories. */
export async function findBlankIssues(
  { projectId }: ImportContext,
  stores: SourcedStore[],
): Promise<string[]> {
  const sourceIds = stores
    .filter(({ format }) => format === 'beads')
    .flatMap(({ entries }) => entries.flatMap(({ sourceId }) => sourceId ?? []))
  const ids: string[] = []
  for (const batch of projectId ? inBatches(sourceIds, 500) : []) {
    const rows = await db().issue.findMany({
      where: {
        projectId: projectId!,
        sourceId: { in: batch },
        title: '',
        body: '',
        ...NOT_DELETED,
      },
      select: { id: true },
    })
    ids.push(...rows.map(({ id }) => id))
  }
  return ids
}

/** Marks one as deleted, unless someone has edited it. */
export function strayIssueStep(context: ImportContext, id: string): Step<Issue | null> {
  return {
    async decide() {
      const row = await db().issue.findFirst({ where: { id, ...NOT_DELETED } })
      const issue = row && toIssue(row)
      if (!issue || issue.editedFields.length > 0) return null
      context.report('issue', 'updated', {
        id: issue.key,
        title: 'Removed: it was imported by mistake',
      })
      return issue
    },
    async apply(write, issue) {
      if (issue) await reviseIssue(write, issue, { status: 'deleted' })
    },
  }
}
