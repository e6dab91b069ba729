import { completeEntry } from '@/lib/formats/complete-entry'
import { readFiles } from '@/lib/formats/read-files'
import { bytesOf, type Files } from './files'

/** What the readers make of some files, with no database. */
export function read(files: Files) {
  const sources = Object.entries(files).map(([path, content]) => ({
    path,
    label: path,
    bytes: bytesOf(content),
  }))
  const { stores, problems, skipped } = readFiles(sources)
  const entries = stores
    .flatMap((store) => store.entries)
    .map((record) => ({ ...record, ...completeEntry(record) }))
  return { stores, problems, skipped, entries, issues: stores.flatMap((store) => store.issues) }
}
