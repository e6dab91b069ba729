import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { foldIssueKey } from '@/lib/model/issue'
import type { Write } from '@/lib/projects/write-project'

/** Gives an issue another key, and with it the children and entries that name it by its key. */
export async function rekeyIssue(write: Write, issue: Issue, key: string): Promise<void> {
  const { projectId, change: changedAt } = write
  await db().issue.update({ where: { id: issue.id }, data: { key, foldedKey: foldIssueKey(key) } })
  await db().issue.updateMany({
    where: { projectId, parentKey: issue.key },
    data: { parentKey: key, changedAt },
  })
  await db().entry.updateMany({
    where: { projectId, sourceIssue: issue.key },
    data: { sourceIssue: key, changedAt },
  })
}
