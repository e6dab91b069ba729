import type { Access } from '@/lib/access/authorize'
import { inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { changeStateOf } from '@/lib/model/change'
import { writeProject } from '@/lib/projects/write-project'

const PER_QUERY = 500

/** Outdates the publications that name a change which has been reverted, merged or lost since. */
export async function checkPublishedChanges(access: Access): Promise<void> {
  const projectId = access.project.id
  const current = { projectId, status: { not: 'reverted' }, outdatedAt: null }
  const published = await db().publishedChange.findMany({ where: { publication: current } })
  const altered = await findAltered(projectId, published)
  for (const ids of inBatches(unique(altered.map((each) => each.publicationId)), PER_QUERY))
    await writeProject(access, ({ now }) =>
      db().publication.updateMany({
        where: { ...current, id: { in: ids } },
        data: { outdatedAt: now },
      }),
    )
}

/** Those that are no longer as they were published. Only a history that is read whole can tell. */
export async function findAltered<Published extends { commit: string; state: string }>(
  projectId: string,
  published: Published[],
): Promise<Published[]> {
  const states = new Map<string, string>()
  const wholly = { projectId, head: { not: null }, branchesHash: { not: null } }
  const isRead = async (): Promise<boolean> =>
    (await db().historyCursor.count({ where: wholly })) > 0
  if (published.length === 0 || !(await isRead())) return []
  for (const commits of inBatches(unique(published.map(({ commit }) => commit)), PER_QUERY)) {
    const rows = await db().change.findMany({
      where: { projectId, commit: { in: commits } },
      select: { commit: true, position: true, revertedBy: true, isPartlyReverted: true },
    })
    for (const row of rows) states.set(row.commit, changeStateOf(row))
  }
  // A reading that has begun meanwhile may have deleted changes that it will store again.
  if (!(await isRead())) return []
  return published.filter(({ commit, state }) => states.get(commit) !== state)
}
