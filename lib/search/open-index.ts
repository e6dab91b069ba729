import type { Access } from '@/lib/access/authorize'
import { singleton } from '@/lib/core/singleton'
import { waitAtMost } from '@/lib/core/wait-at-most'
import { db } from '@/lib/db/client'
import { currentEmbedder } from '@/lib/embeddings/current-embedder'
import { catchUp } from './catch-up'
import { ProjectIndex } from './project-index'

/** How long a screen waits for a backlog before it shows what there is, and says so. */
export const SCREEN_PATIENCE_MS = 1500

interface LiveIndex {
  index: ProjectIndex
  /** The project's change counter, as far as the index has seen. */
  change: number
  catchingUp?: Promise<void>
}

const liveIndexes = singleton('indexes', () => new Map<string, LiveIndex>())

/**
 * The project's index, holding every write that any process committed before this call. Past
 * `patienceMs` it is returned as it is, and goes on catching up in the background.
 */
export async function openIndex(
  { project }: Access,
  patienceMs?: number,
): Promise<{ index: ProjectIndex; isIndexing: boolean }> {
  const { changeCount } = await db().project.findUniqueOrThrow({
    where: { id: project.id },
    select: { changeCount: true },
  })
  const model = currentEmbedder()?.model
  const known = liveIndexes.get(project.id)
  const isCurrent = known && known.index.vectors?.model === model
  const live = isCurrent ? known : { index: new ProjectIndex(model), change: 0 }
  liveIndexes.set(project.id, live)

  const reached = reach(live, project.id, changeCount)
  await (patienceMs === undefined ? reached : waitAtMost(reached, patienceMs))
  return { index: live.index, isIndexing: live.change < changeCount }
}

/** Callers share one catch-up, and start another only if that one stopped short of their change. */
async function reach(live: LiveIndex, projectId: string, change: number): Promise<void> {
  while (live.change < change) {
    live.catchingUp ??= catchUp(live.index, projectId, live.change, change)
      .then(() => {
        live.change = change
      })
      .finally(() => {
        live.catchingUp = undefined
      })
    await live.catchingUp
  }
}
