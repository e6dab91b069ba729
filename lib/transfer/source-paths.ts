import { isImportable, STORE_FOLDERS } from '@/lib/formats/layouts'

/** Zips and dropped folders wrap a repository in a folder whose name is no part of its paths. */
export function unwrapper(paths: string[]): (path: string) => string {
  const top = paths[0]?.split('/')[0] ?? ''
  const isWrapper = !STORE_FOLDERS.has(top) && paths.every((path) => path.startsWith(`${top}/`))
  return (path) => (isWrapper ? path.slice(top.length + 1) : path)
}

export function normalisePath(path: string): string {
  const segments = path.toWellFormed().replaceAll('\0', '').split(/[\\/]/)
  return segments.filter((segment) => !['', '.', '..'].includes(segment)).join('/')
}

/** A browser does not say what is above a chosen folder, so `knowledge/…` is tried in each store. */
export function withStoreFolder(path: string): string {
  const guesses = ['', '.tiki/', '.tiki/knowledge/', 'conductor/'].map((parent) => parent + path)
  return guesses.find(isImportable) ?? path
}
