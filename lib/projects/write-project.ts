import type { Access } from '@/lib/access/authorize'
import { db, transaction } from '@/lib/db/client'

/** One write transaction on a project. A function that takes one runs inside it. */
export interface Write {
  projectId: string
  /** The project's change counter for this write. Changed rows store it as `changedAt`. */
  change: number
  now: Date
  /** The columns that sign a history row. */
  signature: { actorId: string; actorName: string; createdAt: Date }
}

/**
 * Every write to a project goes through here. Incrementing the counter first locks the project's
 * row, so its writes commit in counter order and a search index that has seen n has seen them all.
 */
export function writeProject<Result>(
  { project, actor, at }: Access,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  return transaction(async () => {
    const { changeCount } = await db().project.update({
      where: { id: project.id },
      data: { changeCount: { increment: 1 } },
      select: { changeCount: true },
    })
    const now = at ?? new Date()
    const signature = { actorId: actor.id, actorName: actor.name, createdAt: now }
    return work({ projectId: project.id, change: changeCount, now, signature })
  })
}

export async function recordActivity(
  { projectId, signature }: Write,
  action: string,
  subject: string | null,
  detail = '',
): Promise<void> {
  await db().activity.create({ data: { projectId, action, subject, detail, ...signature } })
}
