import type { Access } from '@/lib/access/authorize'
import { projectCache } from '@/lib/core/cache'
import { waitAtMost } from '@/lib/core/wait-at-most'
import { db } from '@/lib/db/client'
import { catchUp, type Part } from './catch-up'
import { currentEmbedder } from './embeddings/current-embedder'
import { ProjectIndex } from './project-index'

/** How long a screen waits for a backlog before it shows what there is, and says so. */
export const SCREEN_PATIENCE_MS = 1500

interface Progress {
  /** The project's change counter, as far as this part of the index has seen. */
  change: number
  catchingUp?: Promise<void>
}

interface LiveIndex {
  projectId: string
  index: ProjectIndex
  progress: Record<Part, Progress>
}

interface OpenIndex {
  index: ProjectIndex
  isIndexing: boolean
}

const liveIndexes = projectCache<LiveIndex>('indexes')

/**
 * The project's index, holding every write that any process committed before this call. Past
 * `patienceMs` it is returned as it is, and goes on catching up in the background.
 */
export function openIndex(access: Access, patienceMs?: number): Promise<OpenIndex> {
  return open(access, 'past work', patienceMs)
}

/** For a screen that shows entries alone, which a large import of issues should not hold up. */
export function openEntryIndex(access: Access): Promise<OpenIndex> {
  // Issues tell which words are jargon, so they have to have been read once.
  const hasIssues = liveIndexOf(access).progress['past work'].change > 0
  return open(access, hasIssues ? 'entries' : 'past work', SCREEN_PATIENCE_MS)
}

/** For a caller that reads entries and ranks none, and so needs no past work. */
export function openEntriesAlone(access: Access): Promise<OpenIndex> {
  return open(access, 'entries')
}

async function open(access: Access, lastPart: Part, patienceMs?: number): Promise<OpenIndex> {
  const { changeCount } = await db().project.findUniqueOrThrow({
    where: { id: access.project.id },
    select: { changeCount: true },
  })
  const live = liveIndexOf(access)
  const reached = (async () => {
    await reach(live, 'entries', changeCount)
    await reach(live, lastPart, changeCount)
  })()
  await (patienceMs === undefined ? reached : waitAtMost(reached, patienceMs))
  return { index: live.index, isIndexing: live.progress[lastPart].change < changeCount }
}

function liveIndexOf({ project: { id: projectId } }: Access): LiveIndex {
  const model = currentEmbedder()?.model
  const known = liveIndexes.get(projectId)
  if (known && known.index.vectors?.model === model) return known
  const progress = { entries: { change: 0 }, 'past work': { change: 0 } }
  const live = { projectId, index: new ProjectIndex(model), progress }
  liveIndexes.set(projectId, live)
  return live
}

/** Callers share one catch-up, and start another only if that one stopped short of their change. */
async function reach(live: LiveIndex, part: Part, change: number): Promise<void> {
  const progress = live.progress[part]
  while (progress.change < change) {
    const range = { projectId: live.projectId, from: progress.change, to: change }
    progress.catchingUp ??= catchUp(live.index, part, range)
      .then(() => {
        progress.change = change
      })
      .finally(() => {
        progress.catchingUp = undefined
      })
    await progress.catchingUp
  }
}
