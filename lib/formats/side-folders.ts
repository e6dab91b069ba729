// Folders that lie in a repository and are no part of it: what git ignores, and other worktrees.
import ignore from 'ignore'
import { FORMATS } from './formats'

/** By their paths from the folder that is being read. */
export interface SideFolders {
  ignored: Set<string>
  worktrees: Set<string>
}

export const NO_SIDE_FOLDERS: SideFolders = { ignored: new Set(), worktrees: new Set() }

/** Where coding agents put theirs. A zip may have lost the `.git` that would tell. */
const AGENTS_WORKTREES = /(?:^|\/)(?:\.\w+\/|\.)worktrees$/
const HOMES = FORMATS.flatMap(({ home }) => home ?? [])

export function isGitMark(path: string): boolean {
  return /(?:^|\/)\.git(?:ignore)?$/.test(path)
}

/** Outermost first. */
export function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index))
}

/** Those among some folders that `.gitignore` and `.git` files set apart. `textOf` gives such a file. */
export function findSideFolders(
  folders: string[],
  textOf: (path: string) => string | undefined,
): SideFolders {
  const rules = new Map(
    ['', ...folders.map((folder) => `${folder}/`)].flatMap((base) => {
      const text = textOf(`${base}.gitignore`)
      return text ? [[base, ignore({ allowRelativePaths: true }).add(text)] as const] : []
    }),
  )
  const verdictOf = (base: string, folder: string): boolean | undefined => {
    const [own, parent] = [folder, foldersAbove(folder).at(-1) ?? ''].map((path) =>
      path.length > base.length ? rules.get(base)?.test(`${path.slice(base.length)}/`) : undefined,
    )
    // The folder above is judged by itself, and a nearer file may have taken it back.
    return parent?.ignored || !(own?.ignored || own?.unignored) ? undefined : own.ignored
  }
  const isIgnored = (folder: string): boolean =>
    ['', ...foldersAbove(folder).map((above) => `${above}/`)]
      .map((base) => verdictOf(base, folder))
      .findLast((verdict) => verdict !== undefined) ?? false
  const isWorktree = (folder: string): boolean =>
    /^gitdir: .*[\\/]worktrees[\\/]/.test(textOf(`${folder}/.git`) ?? '')
  return {
    ignored: new Set(folders.filter(isIgnored)),
    worktrees: new Set(folders.filter(isWorktree)),
  }
}

export function isInWorktree(path: string, { worktrees }: SideFolders): boolean {
  return foldersAbove(path).some((folder) => worktrees.has(folder) || AGENTS_WORKTREES.test(folder))
}

/** Tools often have git ignore their own folders, so a store in its usual place does not count. */
export function ignoredFolderOf(path: string, { ignored }: SideFolders): string | undefined {
  const folder = foldersAbove(path).find((above) => ignored.has(above))
  const isAtHome = HOMES.some((home) => {
    const at = `/${path}`.indexOf(`/${home}/`)
    return at === 0 || (at > 0 && home.startsWith('.') && at < (folder?.length ?? 0))
  })
  return isAtHome ? undefined : folder
}

export function isOnTheSide(path: string, side: SideFolders): boolean {
  return isInWorktree(path, side) || ignoredFolderOf(path, side) !== undefined
}
