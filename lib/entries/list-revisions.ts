import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { requireEntry } from './stored-entry'
import type { RevisionAction, Snapshot } from './write-entries'

export interface Revision {
  version: number
  action: RevisionAction
  reason: string
  actorName: string
  createdAt: Date
  snapshot: Snapshot
}

/** Newest first. */
export async function listRevisions({ project }: Access, key: string): Promise<Revision[]> {
  const entry = await requireEntry(project.id, key)
  const rows = await db().revision.findMany({
    where: { entryId: entry.id },
    orderBy: { version: 'desc' },
  })
  return rows.map(({ version, action, reason, actorName, createdAt, snapshot }) => ({
    version,
    action: action as RevisionAction,
    reason,
    actorName,
    createdAt,
    snapshot: snapshot as unknown as Snapshot,
  }))
}
