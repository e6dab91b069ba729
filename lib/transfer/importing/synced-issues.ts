import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { IssueRecord } from '@/lib/formats/format'
import { isSameIssue } from '@/lib/issues/trackers/same-issue'
import { foldIssueKey } from '@/lib/model/issue'
import type { ImportContext } from './import-context'
import type { Match } from './match-records'

/** Reports and drops the records of issues that are synced, whose tracker knows better than any file. */
export async function withoutSynced(
  context: ImportContext,
  matches: Match<IssueRecord>[],
): Promise<Match<IssueRecord>[]> {
  const synced = { projectId: context.projectId ?? '', trackerSource: { not: null } }
  const fresh = matches.filter(({ status, sourceId }) => status === 'new' && sourceId)
  const dropped = new Set<Match<IssueRecord>>()
  for (const batch of inBatches(fresh, 500)) {
    const rows = await db().issue.findMany({
      where: { ...synced, foldedKey: { in: batch.map(({ sourceId }) => foldIssueKey(sourceId!)) } },
      select: { key: true, foldedKey: true, title: true, createdAt: true },
    })
    const issues = new Map(rows.map((row) => [row.foldedKey, row]))
    for (const match of batch) {
      const issue = issues.get(foldIssueKey(match.sourceId!))
      const { content, createdAt } = match.value
      if (!issue || !isSameIssue(issue.key, issue, { title: content.title, createdAt })) continue
      context.report('issue', 'skipped', { id: issue.key, title: issue.title })
      dropped.add(match)
    }
  }
  return matches.filter((match) => !dropped.has(match))
}
