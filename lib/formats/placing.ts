// Which files of a folder are read, and by which format. Only paths are needed to tell.
import { belongsToTool } from '@/lib/core/file-names'
import { sum, unique } from '@/lib/core/lists'
import { isAdrFolder } from './adr/adr-paths'
import type { SourceFile } from './format'
import { FORMATS } from './formats'
import {
  ignoredFolderOf,
  isInWorktree,
  isOnTheSide,
  NO_SIDE_FOLDERS,
  type SideFolders,
} from './side-folders'
import { whyUnread, type UnreadFile } from './unread-files'
import type { Format } from './writer'

export interface Placement {
  format: Format
  store: string
}

export interface Selection {
  /** By its path in the folder, each file to read, with its path from the repository's root. */
  files: Map<string, Pick<SourceFile, 'path' | 'isCandidate'>>
  /** The folder's own path from that root. */
  prefix: string
  /** By their paths in the folder. */
  unread: UnreadFile[]
  /** Whether a path from the root is in a worktree, or in a folder that git ignores. */
  isLeftOut(path: string): boolean
}

export const NOT_THE_TEAMS_OWN =
  /(?:^|\/)(?:_*(?:tests?|testing|testdata|fixtures?|mocks)_*|e2e|examples?|samples?|templates?|vendor|third[-_]party)\//i

const IGNORED = 'Git ignores this folder. To read it anyway, import it by itself.'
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

/** Picks the files to read from a folder. `prefixes` are the places where it may be, likeliest first. */
export function selectPaths(
  all: string[],
  prefixes: string[],
  side: SideFolders = NO_SIDE_FOLDERS,
): Selection {
  const own = all.filter(
    (path) => !path.split('/').some(belongsToTool) && !isInWorktree(path, side),
  )
  const paths = own.filter((path) => !ignoredFolderOf(path, side))
  const { prefix, placements } = likeliestPlace(paths, prefixes)
  const isPlaced = (path: string): boolean => placements.has(prefix + path)
  const wanted = new Set(placements.size > 0 ? paths.filter(isPlaced) : looseFilesOf(paths))
  const others = paths.filter((path) => !wanted.has(path))
  const hidden = placePaths(own.filter((path) => ignoredFolderOf(path, side)))
  return {
    prefix,
    files: new Map([
      ...[...wanted].map((path) => [path, { path: prefix + path }] as const),
      ...others
        .filter((path) => mayBeKnown(prefix + path))
        .map((path) => [path, { path: prefix + path, isCandidate: true }] as const),
    ]),
    unread: [
      ...unreadAmong(others, prefix),
      ...unique([...hidden.keys()].map((path) => ignoredFolderOf(path, side)!)).map((file) => ({
        file,
        reason: IGNORED,
      })),
    ],
    isLeftOut: (path) => path.startsWith(prefix) && isOnTheSide(path.slice(prefix.length), side),
  }
}

/** Whether a file that no format claims is worth opening. Tools' hidden folders hold their samples. */
export function mayBeKnown(path: string): boolean {
  return isInSight(path) && FORMATS.some((format) => format.mayHold?.(path))
}

/** Of files that no format claims, those that are not even opened, and that someone may miss. */
export function unreadAmong(paths: string[], prefix = ''): UnreadFile[] {
  return paths.flatMap((file) => {
    const reason = isInSight(file) && !mayBeKnown(prefix + file) && whyUnread(prefix + file)
    return reason ? { file, reason } : []
  })
}

function isInSight(path: string): boolean {
  return !NOT_THE_TEAMS_OWN.test(path) && !/(?:^|\/)(?:\.(?!adrs?\/)|node_modules\/)/.test(path)
}

function likeliestPlace(
  paths: string[],
  prefixes: string[],
): { prefix: string; placements: Map<string, Placement> } {
  const trials = prefixes.map((prefix) => {
    const placements = placePaths(paths.map((path) => prefix + path))
    return { prefix, placements, score: scoreOf([...placements.values()]) }
  })
  const best = trials.reduce((a, b) => (b.score > a.score ? b : a))
  // With no store in it, the folder's own name may still say what its files are.
  const named = trials[1]
  const isTelling = named && best.score === 0 && isAdrFolder(named.prefix)
  return isTelling ? named : best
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
