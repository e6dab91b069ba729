import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import { requireIssue } from '@/lib/issues/find-issue'
import { issueTitle } from '@/lib/model/issue'
import type { Assessment } from '@/lib/model/triage'
import { writeProject } from '@/lib/projects/write-project'

export interface QueuedIssue extends Assessment {
  key: string
  title: string
  /** Why the rule could not publish it. */
  error: string | null
}

/** The rest move up as these are dealt with. */
const MOST_LISTED = 200

/** Publishing takes an issue out of the queue, from wherever it is done, and reverting brings it back. */
export function inTriage(projectId: string): Prisma.TriageItemWhereInput {
  return {
    projectId,
    dismissedAt: null,
    chance: { gt: 0 },
    issue: { state: 'open', publications: { none: { status: 'live' } } },
  }
}

/** Likely duplicates first, and then the newest. */
export async function listTriage({ project }: Access): Promise<QueuedIssue[]> {
  const rows = await db().triageItem.findMany({
    where: inTriage(project.id),
    include: { issue: { select: { key: true, title: true } } },
    orderBy: [{ isDuplicate: 'desc' }, { issue: { createdAt: 'desc' } }, { issueId: 'desc' }],
    take: MOST_LISTED,
  })
  return rows.map(({ issue, kind, chance, isDuplicate, error }) => ({
    key: issue.key,
    title: issueTitle(issue),
    kind: kind === 'brief' ? kind : 'related',
    chance,
    isDuplicate,
    error,
  }))
}

/** A dismissed issue does not come back by itself, and no rule publishes on it. */
export function setDismissed(
  access: Access<'issue.publish'>,
  { issue: key, isDismissed }: { issue: string; isDismissed: boolean },
): Promise<void> {
  return writeProject(access, async (write) => {
    const { id: issueId } = await requireIssue(write.projectId, key)
    const dismissedAt = isDismissed ? write.now : null
    await db().triageItem.updateMany({ where: { issueId }, data: { dismissedAt } })
    write.emit({ type: 'issue.triaged', issueId })
  })
}
