import type { ChangeCandidate } from '../hit'

/** What the index is given of a change. */
export interface IndexedChange {
  id: string
  commit: string
  position: number | null
  title: string
  body: string
  committedAt: Date
  isByBot: boolean
  isBulk: boolean
  revertedBy: string | null
  isPartlyReverted: boolean
  files: { path: string; oldPath?: string | null }[]
  references: { kind: string; target: string }[]
}

export function toChangeCandidate(change: IndexedChange): ChangeCandidate {
  const { id, commit, position, isByBot, isBulk, files, references } = change
  const targets = (wanted: string): string[] =>
    references.filter(({ kind }) => kind === wanted).map(({ target }) => target)
  const renames = files.flatMap(({ path, oldPath }) => (oldPath ? [[oldPath, path] as const] : []))
  return {
    id,
    key: commit,
    position,
    isByBot,
    isBulk,
    isReverted: change.revertedBy !== null && !change.isPartlyReverted,
    createdAt: change.committedAt.getTime(),
    paths: files.map(({ path }) => path),
    renames: renames.length > 0 ? new Map(renames) : null,
    closes: targets('closes'),
    mentions: targets('mentions'),
  }
}
