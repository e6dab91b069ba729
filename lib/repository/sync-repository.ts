import type { Access } from '@/lib/access/authorize'
import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { listCheckoutFiles, readTextFile } from './checkout'
import { checkoutOf } from './clone'
import { withDefinitions } from './definitions/read-definitions'
import { deleteFiles, putFiles, type StoredFile } from './write-files'

const FILES_PER_WRITE = 100

/** Brings Cairn's copy of the connected checkout's text files up to date. */
export async function syncRepository(access: Access): Promise<void> {
  const { id: projectId, repositoryPath, repositoryUrl } = access.project
  const root = await checkoutOf(access.project)
  if (!root) return
  const stillConnected = { id: projectId, repositoryPath, repositoryUrl }
  const writeIfConnected = (work: (write: Write) => Promise<void>): Promise<void> =>
    writeProject(access, async (write) => {
      if ((await db().project.count({ where: stillConnected })) > 0) await work(write)
    })

  const onDisk = await listCheckoutFiles(root)
  const stored = await db().repositoryFile.findMany({
    where: { projectId },
    select: { id: true, path: true, stamp: true },
  })
  const stamps = new Map(stored.map(({ path, stamp }) => [path, stamp]))
  const textPaths = new Set(onDisk.map(({ path }) => path))
  const changed = onDisk.filter(({ path, stamp }) => stamps.get(path) !== stamp)

  for (const batch of inBatches(changed, FILES_PER_WRITE)) {
    const files: StoredFile[] = []
    for (const file of batch) {
      const content = await readTextFile(root, file.path)
      if (content === null) textPaths.delete(file.path)
      else files.push(await withDefinitions({ ...file, content }))
    }
    if (files.length > 0) await writeIfConnected((write) => putFiles(write, files))
  }

  const gone = stored.filter(({ path }) => !textPaths.has(path)).map(({ id }) => id)
  if (gone.length > 0) await writeIfConnected((write) => deleteFiles(write, gone))
  await db().project.updateMany({ where: stillConnected, data: { repositorySyncedAt: new Date() } })
}
