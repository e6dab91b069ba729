import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { db } from '@/lib/db/client'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { setMetadata } from '@/lib/knowledge/entries/write-entries'
import type { Collection } from '@/lib/model/collection'
import { writeProject } from '@/lib/projects/write-project'
import { checkIfFull, makeRoom, requireCollection } from './admission'
import type { CollectionInput } from './collection-schemas'

/** The default one first. */
export async function listCollections({ project }: Access): Promise<Collection[]> {
  const rows = await db().collection.findMany({
    where: { projectId: project.id },
    orderBy: [{ isDefault: 'desc' }, { id: 'asc' }],
  })
  return Promise.all(rows.map(({ id }) => requireCollection(project.id, id)))
}

/** Lowering a cap evicts nobody: the collection is shown as over it. */
export function saveCollection(
  access: Access<'settings.manage'>,
  input: CollectionInput,
): Promise<string> {
  return writeProject(access, async (write) => {
    const { projectId } = write
    const { id, name, cap } = write.redact(input)
    const current = id ? await requireCollection(projectId, id) : null
    if (current?.isDefault && cap !== null)
      throw new AppError('invalid', 'The default collection has no cap.')
    if (current)
      requireUnchanged(current.name, input.seen, { name: current.name, cap: current.cap })
    const namesake = await db().collection.findUnique({
      where: { projectId_name: { projectId, name } },
    })
    if (namesake && namesake.id !== id)
      throw new AppError('conflict', `There is already a collection ${name}.`)
    const saved = id
      ? await db().collection.update({ where: { id }, data: { name, cap } })
      : await db().collection.create({ data: { projectId, name, cap } })
    if (!id) write.emit({ type: 'collection.added', collectionId: saved.id })
    write.emit({ type: 'collection.saved', collection: saved })
    return saved.id
  })
}

/** Its entries and proposals go to the default collection. */
export function deleteCollection(access: Access<'settings.manage'>, id: string): Promise<void> {
  return writeProject(access, async (write) => {
    const { isDefault, name } = await requireCollection(write.projectId, id)
    if (isDefault) throw new AppError('invalid', 'The default collection cannot be deleted.')
    const move = {
      where: { collectionId: id },
      data: { collectionId: (await requireCollection(write.projectId)).id },
    }
    await db().entry.updateMany(move)
    await db().proposal.updateMany(move)
    await db().collection.delete({ where: { id } })
    write.emit({ type: 'collection.deleted', collection: { id, name } })
  })
}

export async function moveEntry(
  access: Access<'entry.write'>,
  { key, collectionId }: { key: string; collectionId: string },
): Promise<void> {
  await checkIfFull(access, collectionId)
  return writeProject(access, async (write) => {
    const entry = await requireEntry(write.projectId, key)
    if (entry.collectionId === collectionId) return
    const collection = await requireCollection(write.projectId, collectionId)
    if (entry.status === 'active') await makeRoom(write, { ...entry, collectionId })
    await setMetadata(write, entry, { collectionId })
    write.emit({ type: 'entry.moved', entry, collection })
  })
}
