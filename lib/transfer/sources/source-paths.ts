import { guessPrefixes, selectPaths } from '@/lib/formats/placing'
import { groupBy } from '@/lib/core/lists'

export function normalisePath(path: string): string {
  const segments = path.toWellFormed().replaceAll('\0', '').split(/[\\/]/)
  return segments.filter((segment) => !['', '.', '..'].includes(segment)).join('/')
}

/**
 * Picks the files to read from folders of which only the name is known, as in a browser or a zip.
 * Each path starts with its folder's name, and is mapped to its path from the repository's root.
 */
export function selectInFolders(paths: string[]): Map<string, string> {
  const folders = groupBy(paths, (path) => path.split('/')[0]!)
  return new Map(
    [...folders].flatMap(([folder, contents]) => {
      const inside = contents.map((path) => path.slice(folder.length + 1))
      return Array.from(
        selectPaths(inside, guessPrefixes(folder)),
        ([path, fromRoot]) => [`${folder}/${path}`, fromRoot] as const,
      )
    }),
  )
}
