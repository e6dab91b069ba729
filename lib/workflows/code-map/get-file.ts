import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import {
  findLastSeen,
  listFileChanges,
  type FileChanges,
  type LastSeen,
} from '@/lib/repository/changes/file-history'
import { isGone } from './code-tree'
import { listCitingEntries, type CitingEntry } from './list-citing-entries'
import type { CodeMap } from './open-code-map'

export interface FileDetails {
  path: string
  /** Why it is not among the repository's files. Null if it is. */
  absence: LastSeen | { fate: 'gone' | 'not-kept' } | null
  isGap: boolean
  entries: { items: CitingEntry[]; total: number }
  changes: FileChanges
  /** Those of its changes that are recent fixes. */
  fixIds: string[]
}

/** Any file that the repository has or had, or that an entry is anchored to. */
export async function getFile(
  { project }: Access,
  { tree, fixes }: CodeMap,
  path: string,
  { page, entryPage, isFixesOnly }: { page: number; entryPage: number; isFixesOnly: boolean },
): Promise<FileDetails> {
  const node = tree.get(path)
  // PostgreSQL refuses to look for a null character.
  const isSought = !node?.fileCount && !path.includes('\0')
  const lastSeen = isSought ? await findLastSeen(project.id, path) : null
  if (!node && !lastSeen) throw new AppError('not-found', `The repository has no file ${path}.`)

  const isRenamed = lastSeen?.fate === 'renamed'
  const fixIds = isRenamed ? [] : (fixes.get(path) ?? []).map(({ changeId }) => changeId)
  const [entries, changes] = await Promise.all([
    node ? listCitingEntries(node, { page: entryPage }) : { items: [], total: 0 },
    listFileChanges(project.id, path, {
      page,
      before: isRenamed ? lastSeen.change.position! : undefined,
      among: isFixesOnly ? fixIds : undefined,
    }),
  ])
  // A very large change has no row for each file that it deleted, so the anchors may know better.
  const isTold = lastSeen && lastSeen.fate !== 'changed'
  const fate = node && isGone(node) ? 'gone' : 'not-kept'
  const absence = node?.fileCount ? null : isTold ? lastSeen : ({ fate } as const)
  return { path, absence, isGap: Boolean(node?.gapCount), entries, changes, fixIds }
}
