import type { Claims } from '../format'

/** Claims the paths that match, less the exceptions. The pattern's first group is the store. */
export function byPattern(
  pattern: RegExp,
  isException?: (path: string) => boolean,
): (paths: string[]) => Claims {
  return (paths) => {
    const claims: Claims = new Map()
    for (const path of paths) {
      if (isException?.(path)) continue
      const match = pattern.exec(path.replace(/\.(?:gz|zst)$/i, ''))
      // A Markdown entry's artifact may have any name.
      if (match && !path.includes('.artifacts/')) claims.set(path, match[1] || '.')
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
  return path.slice(path.lastIndexOf('/') + 1).replace(/\.(?:gz|zst)$/i, '')
}

export function stemOf(path: string): string {
  return nameOfFile(path).replace(/\.[^.]+$/, '')
}
