import { db } from '@/lib/db/client'
import { ANCHORED, toAnchor } from '@/lib/db/records/anchor'
import type { AnchorState } from '@/lib/model/anchor'
import { plainPath } from '@/lib/model/paths-in-git'
import { textsSchema } from '@/lib/model/stored-entry'

/** An active entry cites a file, a folder or a definition. */
export interface CitedPlace {
  entryId: string
  /** Where it is, or last was. */
  path: string
  /** As the entry writes it. */
  name: string
  definition: string | null
  state: AnchorState
  successor: string | null
  /** It is not as the entry has it, and someone has said that the entry is still true. */
  isAccepted: boolean
}

/**
 * The anchors, and the files that an entry lists. Those count by themselves for an entry that is
 * not checked yet, and in a project without git.
 */
export async function findCitedPlaces(
  projectId: string,
  files: ReadonlySet<string>,
): Promise<CitedPlace[]> {
  const [entries, anchors] = await Promise.all([
    db().entry.findMany({
      where: { projectId, status: 'active' },
      select: { id: true, files: true },
    }),
    db().anchor.findMany({ where: { projectId, OR: [ANCHORED, { isRemoved: true }] } }),
  ])
  const active = new Set(entries.map(({ id }) => id))
  const anchored = anchors.map(toAnchor).flatMap((anchor) => {
    const { entryId, path, name, definition, state, commit, successor } = anchor
    if (anchor.isRemoved || path === null || !active.has(entryId)) return []
    const isAccepted = commit !== null && commit === anchor.acceptedCommit
    return { entryId, path, name, definition, state, successor, isAccepted }
  })
  const settled = new Set(anchors.map(({ entryId, name }) => `${entryId} ${name}`))
  const listed = entries.flatMap(({ id, files: stored }) =>
    textsSchema
      .parse(stored)
      .map(plainPath)
      .filter((path) => files.has(path) && !settled.has(`${id} ${path}`))
      .map((path) => ({ ...STANDING_FILE, entryId: id, path, name: path })),
  )
  return [...anchored, ...listed]
}

const STANDING_FILE = {
  definition: null,
  state: 'present',
  successor: null,
  isAccepted: false,
} as const

export function isOutdated({ state, isAccepted }: CitedPlace): boolean {
  return (state === 'gone' || state === 'moved') && !isAccepted
}
