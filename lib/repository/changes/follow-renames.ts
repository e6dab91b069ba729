import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'

/** A path as a change knew it. A position of null is that of a change that is not merged. */
interface PastPath {
  path: string
  position: number | null
}

interface Rename {
  path: string
  position: number
}

/** What each of these files is called today, in their order. One that was deleted keeps its last name. */
export async function followRenames(projectId: string, files: PastPath[]): Promise<string[]> {
  const followed = files.map(({ path, position }) => ({ path, position: position ?? Infinity }))
  for (let moving = followed; moving.length > 0;) {
    const renames = await renamesFrom(projectId, unique(moving.map(({ path }) => path)))
    moving = moving.filter((file) => {
      const next = renames.get(file.path)?.find(({ position }) => position > file.position)
      return next && Object.assign(file, { path: next.path, position: next.position })
    })
  }
  return followed.map(({ path }) => path)
}

/** By the old path, oldest first. */
async function renamesFrom(projectId: string, paths: string[]): Promise<Map<string, Rename[]>> {
  const renames: (Rename & { oldPath: string })[] = []
  for (const batch of inBatches(paths, 500)) {
    const rows = await db().changeFile.findMany({
      where: { projectId, oldPath: { in: batch } },
      select: { path: true, oldPath: true, change: { select: { position: true } } },
    })
    for (const { path, oldPath, change } of rows)
      if (change.position) renames.push({ path, oldPath: oldPath!, position: change.position })
  }
  renames.sort((a, b) => a.position - b.position)
  return groupBy(renames, ({ oldPath }) => oldPath)
}
