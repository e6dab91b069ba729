import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { IssueRecord } from '@/lib/formats/format'
import { formatNamed } from '@/lib/formats/formats'
import { foldIssueKey } from '@/lib/issues/issue-model'
import type { ImportRun } from './import-run'
import type { Match } from './match-records'

/** Reports and drops the copies that an export made of issues from elsewhere, which stay their own source's. */
export async function withoutReturning(
  run: ImportRun,
  matches: Match<IssueRecord>[],
): Promise<Match<IssueRecord>[]> {
  const fresh = matches.filter(
    ({ status, format }) => status === 'new' && formatNamed(format).issueWriter?.takesAnyIssue,
  )
  const keyOf = ({ sourceId }: Match<IssueRecord>): string => foldIssueKey(sourceId ?? '')
  const returning = new Set<Match<IssueRecord>>()
  for (const batch of inBatches(fresh, 1000)) {
    const rows = await db().issue.findMany({
      where: { projectId: run.projectId ?? '', foldedKey: { in: batch.map(keyOf) } },
    })
    const issues = new Map(rows.map((row) => [row.foldedKey, row]))
    for (const match of batch) {
      const issue = issues.get(keyOf(match))
      const { createdAt, updatedAt, content } = match.value
      if (
        !issue ||
        issue.sourceFormat === match.format ||
        Number(createdAt) !== Number(issue.createdAt) ||
        content.title !== issue.title
      )
        continue
      const hasChanged = Number(updatedAt) > Number(issue.updatedAt)
      if (hasChanged)
        run.warn(
          match.place,
          `This is a copy of ${issue.key}, which came from elsewhere, so its changes were not taken.`,
        )
      run.report('issue', hasChanged ? 'skipped' : 'unchanged', {
        id: issue.key,
        title: issue.title,
      })
      returning.add(match)
    }
  }
  return matches.filter((match) => !returning.has(match))
}
