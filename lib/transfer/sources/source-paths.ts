import { groupBy, unique } from '@/lib/core/lists'
import { guessPrefixes, selectPaths, type Selection } from '@/lib/formats/placing'
import { findSideFolders, foldersAbove, isGitMark } from '@/lib/formats/side-folders'

export function normalisePath(path: string): string {
  const segments = path.toWellFormed().replaceAll('\0', '').split(/[\\/]/)
  return segments.filter((segment) => !['', '.', '..'].includes(segment)).join('/')
}

/** Paths that each start with a folder's name, as the paths inside each of those folders. */
export function byFolder(paths: string[]): Map<string, string[]> {
  return new Map(
    Array.from(
      groupBy(paths, (path) => path.split('/')[0]!),
      ([folder, contents]) => [folder, contents.map((path) => path.slice(folder.length + 1))],
    ),
  )
}

/**
 * Picks the files to read from a folder of which only the name is known, as in a browser or a zip.
 * `bytesOf` gives its `.gitignore` and `.git` files.
 */
export function selectInFolder(
  name: string,
  paths: string[],
  bytesOf: (path: string) => Uint8Array | undefined,
): Selection {
  const side = findSideFolders(unique(paths.flatMap(foldersAbove)), (path) => {
    const bytes = bytesOf(path)
    return bytes && new TextDecoder().decode(bytes)
  })
  return selectPaths(paths, guessPrefixes(name), side)
}

/** The files that may be read, and those of git's that tell whether they are the repository's own. */
export function worthUploading(paths: string[]): string[] {
  return [...byFolder(paths)].flatMap(([folder, contents]) => {
    const wanted = [...selectPaths(contents, guessPrefixes(folder)).files.keys()]
    const above = new Set(wanted.flatMap((path) => ['', ...foldersAbove(path)]))
    const marks = contents.filter(
      (path) => isGitMark(path) && above.has(foldersAbove(path).at(-1) ?? ''),
    )
    return [...wanted, ...marks].map((path) => `${folder}/${path}`)
  })
}
