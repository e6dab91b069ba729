// From a path as someone gives it to the path that the repository has.
import { posix, relative } from 'node:path'
import { LIMITS } from '@/lib/core/limits'
import { inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { plainPath } from '@/lib/model/paths-in-git'
import type { Project } from '@/lib/model/project'
import { findCheckoutRoot } from '@/lib/repository/checkout'
import type { Code } from '@/lib/repository/names/code'
import { wordOfPath } from '@/lib/repository/names/defined-in-line'
import { traceFile } from '@/lib/repository/names/trace-file'

export const PATHS_PER_QUERY = 400
const MOST_DEPTH = 20
const MOST_FOLDERS = 50

export interface GivenPath {
  path: string
  /** It may start with a folder that is not the repository's, as in `diff -ru old new`. */
  isLoose: boolean
}

/** By the given paths. `folder` is where in the repository a loose one may be measured from. */
export async function placePaths(
  { id: projectId, repositoryPath }: Project,
  given: GivenPath[],
  folder = '',
): Promise<Map<string, string>> {
  const checkout = repositoryPath && (await findCheckoutRoot(repositoryPath))
  // A project may be one folder of a checkout, while git names files from the top.
  const roots = [repositoryPath, checkout && relative(checkout, repositoryPath)].flatMap((root) =>
    root ? `${root.replaceAll('\\', '/')}/` : [],
  )
  const readings = given.map((each) => readingsOf(each, roots, folder))
  const known = new Set<string | null>()
  const doubtful = unique(readings.filter(({ length }) => length > 1).flat())
  for (const batch of inBatches(doubtful, PATHS_PER_QUERY)) {
    const query = { where: { projectId, path: { in: batch } }, select: { path: true } }
    for (const { path } of await db().repositoryFile.findMany(query)) known.add(path)
    for (const { path } of await db().anchor.findMany(query)) known.add(path)
  }
  return new Map(
    readings.map((paths, at) => [
      given[at]!.path,
      paths.find((path) => known.has(path)) ?? paths[0]!,
    ]),
  )
}

/** The likeliest first. */
function readingsOf(
  { path: given, isLoose }: GivenPath,
  roots: string[],
  folder: string,
): string[] {
  const path = posix.normalize(given.replaceAll('\\', '/'))
  const isAbsolute = /^(?:[a-z]:)?\//i.test(path)
  const root = roots.find((each) => path.startsWith(each))
  if (root) return [path.slice(root.length), ...(isAbsolute ? [] : [path])].map(plainPath)
  if (!isAbsolute && !isLoose) return [plainPath(path)]
  const segments = plainPath(path).split('/')
  const endings = segments.map((_, at) => segments.slice(at).join('/')).slice(-MOST_DEPTH)
  return unique([plainPath(path), ...(isAbsolute ? [] : [posix.join(folder, path)]), ...endings])
}

/** A folder stands for its files. */
export async function withFilesInside(projectId: string, paths: string[]): Promise<string[]> {
  const folders = paths.filter((path) => !/[^/]\.\w+$/.test(path)).slice(0, MOST_FOLDERS)
  if (folders.length === 0) return paths
  const rows = await db().repositoryFile.findMany({
    where: {
      projectId,
      OR: folders.map((folder) => ({ path: { startsWith: folder && `${folder}/` } })),
    },
    select: { path: true },
    orderBy: { path: 'asc' },
    take: LIMITS.changedFiles,
  })
  // To the database, `_` in a folder's name is any character.
  const isInside = (path: string): boolean =>
    folders.some((folder) => !folder || path.startsWith(`${folder}/`))
  return unique([...paths, ...rows.map(({ path }) => path).filter(isInside)])
}

/** Today's names of those that have been renamed, for someone whose branch is behind. */
export async function todaysNames(
  projectId: string,
  paths: string[],
  openCode: () => Promise<Code | null>,
): Promise<Map<string, string>> {
  const names = new Map<string, string>()
  for (const batch of inBatches(paths, PATHS_PER_QUERY)) {
    const rows = await db().codeName.findMany({
      where: {
        projectId,
        word: { in: batch.map(wordOfPath) },
        path: { in: batch },
        isFile: true,
        isRemoved: true,
      },
      select: { path: true },
    })
    for (const path of unique(rows.map((row) => row.path))) {
      const code = await openCode()
      const fate = code && (await traceFile(code, path))
      if (fate?.state === 'moved') names.set(path, fate.path)
    }
  }
  return names
}

/** `a/b/c.ts` is in `a` and `a/b`. */
export function foldersOf(path: string): string[] {
  const segments = path.split('/', MOST_DEPTH)
  return segments.slice(1).map((_, at) => segments.slice(0, at + 1).join('/'))
}
