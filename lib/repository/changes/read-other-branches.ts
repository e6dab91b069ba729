import { hashOf } from '@/lib/core/hash'
import { inBatches } from '@/lib/core/lists'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import type { HistoryCursorRow } from '@/lib/db/rows'
import { listBranches, planBranches } from './plan-branches'
import { readChanges } from './read-changes'
import { CHANGES_PER_WRITE, type Reading } from './reading'
import { deleteChanges, nameBranches, putChanges } from './write-changes'

/** Stores the commits that are not merged, and drops those that were merged or given up since. */
export async function readOtherBranches(
  { projectId, source, write }: Reading,
  isOwnClone: boolean,
  cursor: HistoryCursorRow | null,
): Promise<void> {
  const { folder, head, cutOff } = source
  const branches = head ? await listBranches(folder, head, isOwnClone) : []
  const branchesHash = hashOf([head, cutOff, branches])
  if (cursor?.branchesHash === branchesHash) return

  const { planned = [], copies = [] } = head ? await planBranches(folder, head, branches) : {}
  const stored = await db().change.findMany({
    where: { projectId, position: null },
    select: { id: true, commit: true, branch: true },
  })
  const wanted = new Map(planned.map(({ commit, branch }) => [commit, redact(branch)]))
  const outdated = stored.filter(({ commit, branch }) => wanted.get(commit) !== branch)
  const had = new Map(stored.map(({ commit, branch }) => [commit, branch]))
  const missing = planned.filter(({ commit }) => had.get(commit) !== wanted.get(commit))

  const where = { projectId }
  await write(async (each) => {
    await deleteChanges(each, outdated)
    await nameBranches(each, copies)
    await db().historyCursor.update({ where, data: { branchesHash: null } })
  })
  for (const batch of inBatches(missing, CHANGES_PER_WRITE)) {
    const changes = await readChanges(source, batch)
    await write((each) => putChanges(each, changes))
  }
  await write(() => db().historyCursor.update({ where, data: { branchesHash } }))
}
