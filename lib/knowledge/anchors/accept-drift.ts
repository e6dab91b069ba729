import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import type { Drift } from '@/lib/model/anchor'
import type { History } from '@/lib/repository/history'

/** Remembers that the entry is true in spite of its drift, inside a write. Returns what is left: none. */
export async function acceptDrift(
  { id: entryId, drift }: Entry,
  history: History | null,
): Promise<Drift[]> {
  for (const { name, commit } of drift)
    await db().anchor.updateMany({ where: { entryId, name }, data: { acceptedCommit: commit } })
  if (!history) return []
  // From here on, a definition is compared with what the person has seen.
  const standing = await db().anchor.findMany({
    where: { entryId, state: { in: ['present', 'changed'] } },
  })
  for (const { name, path } of standing)
    await db().anchor.update({
      where: { entryId_name: { entryId, name } },
      data: { state: 'present', commit: null, basePath: path, baseCommit: history.head },
    })
  return []
}
