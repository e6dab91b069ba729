import { db } from '@/lib/db/client'
import { toAnchor, type Anchor } from '@/lib/db/records/anchor'
import type { Entry } from '@/lib/db/records/entry'
import type { AnchorState } from '@/lib/model/anchor'

export interface ListedAnchor extends Anchor {
  /** Someone has said that the entry is true in spite of what became of it. */
  isAccepted: boolean
  /** Of the change that `commit` is. Null until the history has been read. */
  changeTitle: string | null
}

const ORDER: AnchorState[] = ['gone', 'moved', 'changed', 'unknown', 'present']

/** The gravest first. Also those that a lead has removed, or has tied to what cannot be found. */
export async function listAnchors({ id: entryId, projectId }: Entry): Promise<ListedAnchor[]> {
  const rows = await db().anchor.findMany({
    where: { entryId, OR: [{ state: { not: 'unknown' } }, { target: { not: null } }] },
  })
  const changes = await db().change.findMany({
    where: { projectId, commit: { in: rows.flatMap(({ commit }) => commit ?? []) } },
    select: { commit: true, title: true },
  })
  return rows
    .map((row) => ({
      ...toAnchor(row),
      isAccepted: row.commit !== null && row.commit === row.acceptedCommit,
      changeTitle: changes.find(({ commit }) => commit === row.commit)?.title ?? null,
    }))
    .sort(
      (a, b) =>
        ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || a.name.localeCompare(b.name, 'en'),
    )
}
