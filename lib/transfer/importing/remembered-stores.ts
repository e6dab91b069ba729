import { db } from '@/lib/db/client'
import type { Write } from '@/lib/projects/write-project'
import type { SourcedStore } from '../sources/read-sources'

interface RememberedStore {
  format: string
  path: string
  /** As JSON. */
  frame: string
}

/** Those that are new to the project, or that hold something else around their records. */
export async function findChangedStores(
  projectId: string,
  stores: SourcedStore[],
): Promise<RememberedStore[]> {
  const known = await db().sourceStore.findMany({ where: { projectId } })
  return stores.flatMap(({ format, path, frame: given }) => {
    const stored = known.find((store) => store.format === format && store.path === path)?.frame
    const frame = given ? JSON.stringify(given) : (stored ?? '{}')
    return frame === stored ? [] : { format, path, frame }
  })
}

/** A store that states a cap for the first time gives it to its collection, unless a lead has set one. */
export async function capCollections(
  { projectId, emit }: Write,
  stores: SourcedStore[],
): Promise<void> {
  for (const { format, path, collection } of stores) {
    if (!collection?.cap) continue
    const known = await db().sourceStore.findFirst({ where: { projectId, format, path } })
    const uncapped = await db().collection.findFirst({
      where: { projectId, name: collection.name, cap: null, isDefault: false },
    })
    if (!uncapped || known?.frame !== '{}') continue
    const saved = await db().collection.update({
      where: { id: uncapped.id },
      data: { cap: collection.cap },
    })
    emit({ type: 'collection.saved', collection: saved })
  }
}

export async function rememberStores(
  { projectId, now }: Write,
  stores: RememberedStore[],
): Promise<void> {
  for (const { format, path, frame } of stores) {
    const key = { projectId, format, path }
    const update = { frame, changedAt: now }
    await db().sourceStore.upsert({
      where: { projectId_format_path: key },
      update,
      create: { ...key, ...update },
    })
  }
}
