// What people have said of anchors follows a merge. The rest comes from the merged text.
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import type { AnchorRow } from '@/lib/db/rows'

/** Of two words on one name, the earlier entry's counts. Returns the names that the survivor took. */
export async function uniteAnchors(survivor: Entry, others: Entry[]): Promise<string[]> {
  const entryId = survivor.id
  const rows = await db().anchor.findMany({ where: { entryId } })
  const held = new Map(rows.map((row) => [row.name, row]))
  const taken: string[] = []
  for (const other of others) {
    for (const row of await db().anchor.findMany({ where: { entryId: other.id } })) {
      const { name } = row
      const own = held.get(name)
      // "Still true" was said of the other's text, so it does not cover the survivor's own.
      const counts = isByLead(row) ? !own || !isByLead(own) : row.acceptedCommit && !own
      if (!counts) continue
      const anchor = { ...row, entryId }
      const where = { entryId_name: { entryId, name } }
      held.set(name, await db().anchor.upsert({ where, create: anchor, update: anchor }))
      taken.push(name)
    }
  }
  return taken
}

/** The originals still have theirs. */
export async function dropTakenAnchors({ id: entryId }: Entry, taken: string[]): Promise<void> {
  await db().anchor.deleteMany({ where: { entryId, name: { in: taken } } })
}

function isByLead({ target, isRemoved }: AnchorRow): boolean {
  return target !== null || isRemoved
}
