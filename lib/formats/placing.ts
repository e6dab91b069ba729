// Which files of a folder are read, and by which format. Only paths are needed to tell.
import { belongsToTool } from '@/lib/core/file-names'
import { sum } from '@/lib/core/lists'
import { FORMATS } from './formats'
import type { Format } from './writer'

export interface Placement {
  format: Format
  store: string
}

const DATA_FILE = /\.(?:md|markdown|json|jsonl|ndjson|ya?ml|csv|tsv)(?:\.gz|\.zst)?$/i
const MAX_ANCESTORS = 4

/** The format and store of each path that is in a known place. */
export function placePaths(paths: string[]): Map<string, Placement> {
  const placements = new Map<string, Placement>()
  let unclaimed = paths.filter((path) => !path.split('/').some(belongsToTool))
  for (const format of FORMATS) {
    for (const [path, store] of format.claim(unclaimed)) placements.set(path, { format, store })
    unclaimed = unclaimed.filter((path) => !placements.has(path))
  }
  return placements
}

/**
 * Picks the files to read from a folder. Returns each one's path from the repository's root, by its
 * path in the folder. `prefixes` are the places where the folder may be, likeliest first.
 */
export function selectPaths(paths: string[], prefixes: string[]): Map<string, string> {
  const trials = prefixes.map((prefix) => {
    const placements = placePaths(paths.map((path) => prefix + path))
    return { prefix, placements, score: scoreOf([...placements.values()]) }
  })
  const { prefix, placements } = trials.reduce((a, b) => (b.score > a.score ? b : a))
  const placed = paths.filter((path) => placements.has(prefix + path))
  const wanted = placed.length > 0 ? placed : looseFilesOf(paths)
  return new Map(wanted.map((path) => [path, prefix + path]))
}

/** Where a folder may be, given the names of itself and its ancestors, outermost first. */
export function prefixesFrom(ancestors: string[]): string[] {
  const nearest = ancestors.slice(-MAX_ANCESTORS)
  return ['', ...nearest.map((_, at) => `${nearest.slice(-1 - at).join('/')}/`)]
}

/** Where a folder may be, when nothing but its name is known. */
export function guessPrefixes(folder: string): string[] {
  const parents = FORMATS.flatMap((format) => format.parentOf?.(folder) ?? [])
  return ['', `${folder}/`, ...parents.map((parent) => `${parent}/${folder}/`)]
}

/** A file in its format's usual place counts double; the order of the formats breaks a tie. */
function scoreOf(placements: Placement[]): number {
  const atHome = placements.filter(({ format, store }) => store === format.home)
  const rank = (format: Format): number => FORMATS.indexOf(format) / FORMATS.length
  return placements.length + sum(atHome.map(({ format }) => 1 - rank(format) / 100))
}

/** A folder of notes or exports is read by content. A folder of source code is not. */
function looseFilesOf(paths: string[]): string[] {
  const visible = paths.filter(
    (path) => !path.split('/').some((name) => belongsToTool(name) || name.startsWith('.')),
  )
  const dataFiles = visible.filter((path) => DATA_FILE.test(path))
  return dataFiles.length * 2 >= visible.length ? dataFiles : []
}
