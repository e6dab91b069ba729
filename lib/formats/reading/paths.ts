import type { Claims } from '../format'

const FOREIGN_NAMES = new Set(['node_modules', '.git', '.next', '.cairn', '.venv', '__MACOSX'])

/** Whether a file or folder is some tool's own, and never holds a team's knowledge. */
export function isForeign(name: string): boolean {
  return FOREIGN_NAMES.has(name) || name.startsWith('._')
}

/** Claims the paths that match. The pattern's first group is the store. */
export function byPattern(pattern: RegExp): (paths: string[]) => Claims {
  return (paths) => {
    const claims: Claims = new Map()
    for (const path of paths) {
      const match = pattern.exec(path.replace(/\.gz$/i, ''))
      if (match) claims.set(path, match[1] || '.')
    }
    return claims
  }
}

/** For `a/b/c`, guesses that a folder named `c` is in `a/b`, and one named `b` in `a`. */
export function parentsAlong(path: string): (folder: string) => string | null {
  const names = path.split('/')
  return (folder) => names.slice(0, Math.max(0, names.indexOf(folder))).join('/') || null
}

export function insideStore(path: string, store: string): string {
  return store === '.' ? path : path.slice(store.length + 1)
}

export function nameOfFile(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/\.gz$/i, '')
}

export function stemOf(path: string): string {
  return nameOfFile(path).replace(/\.[^.]+$/, '')
}
