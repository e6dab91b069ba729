import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Definition } from '@/lib/model/definition'
import type { Write } from '@/lib/projects/write-project'

export interface StoredFile {
  path: string
  content: string
  definitions: Definition[]
  stamp: string
}

/** Adds files, replacing those that have the same path. */
export async function putFiles(write: Write, files: StoredFile[]): Promise<void> {
  const { projectId, change } = write
  const replaced = await db().repositoryFile.findMany({
    where: { projectId, path: { in: files.map(({ path }) => path) } },
    select: { id: true, path: true },
  })
  // A file keeps its id, so the search index replaces it and needs no tombstone.
  const ids = new Map(replaced.map(({ id, path }) => [path, id]))
  await db().repositoryFile.deleteMany({ where: { id: { in: [...ids.values()] } } })
  await db().repositoryFile.createMany({
    data: files.map((file) => ({
      ...file,
      id: ids.get(file.path) ?? crypto.randomUUID(),
      projectId,
      changedAt: change,
    })),
  })
  write.emit({ type: 'files.changed', count: files.length })
}

export async function deleteFiles(
  { projectId, change, emit }: Write,
  ids: string[],
): Promise<void> {
  for (const batch of inBatches(ids, 1000)) {
    // Another process may have deleted some already, and left their tombstones.
    const where = { projectId, id: { in: batch } }
    const present = await db().repositoryFile.findMany({ where, select: { id: true } })
    await db().repositoryFile.deleteMany({ where })
    await db().tombstone.createMany({
      data: present.map(({ id }) => ({ id, projectId, changedAt: change })),
    })
    if (present.length > 0) emit({ type: 'files.changed', count: present.length })
  }
}
