import type { ChangeCandidate } from '../hit'

/** What the index is given of a change. */
export interface IndexedChange {
  id: string
  commit: string
  position: number | null
  pullRequest?: number | null
  /** The commits that came with a merge. */
  merged?: { commit: string }[]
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

/** Enough to tell any two commits apart, in a third of the memory. */
export const KEPT_ID_LENGTH = 12

/** Such as "1.2.0", "chore(main): release 1.2.0" or "Bump the version to 1.2.0", and no more. */
const RELEASE_TITLE =
  /^(?:[\w()-]+: )?(?:(?:(?:prepar|tag|publish|bump|updat|set)\w*|cherry-pick|release|version|the|for|to|main|master|notes) )*(?:v?\d+\.\d+[\w.+-]*(?: release(?: notes)?)?|version|release main)(?: \[skip ci\])?\.?$/i
const CHANGELOG =
  /(?:^|\/)(?:changelog|changes|news|history|release[-_]?notes)(?:\.(?:md|rst|txt))?$/i

export function toChangeCandidate(change: IndexedChange): ChangeCandidate {
  const { id, commit, position, isByBot, isBulk, files, references } = change
  const targets = (wanted: string): string[] =>
    references.filter(({ kind }) => kind === wanted).map(({ target }) => target)
  const renames = files.flatMap(({ path, oldPath }) => (oldPath ? [[oldPath, path] as const] : []))
  return {
    id,
    key: commit,
    position,
    pullRequest: change.pullRequest ?? null,
    commits: [change, ...(change.merged ?? [])].map((each) => each.commit.slice(0, KEPT_ID_LENGTH)),
    isByBot,
    isBulk,
    isRelease:
      RELEASE_TITLE.test(change.title) ||
      (files.length > 0 && files.every(({ path }) => CHANGELOG.test(path))),
    isReverted: change.revertedBy !== null && !change.isPartlyReverted,
    createdAt: change.committedAt.getTime(),
    paths: files.map(({ path }) => path),
    renames: renames.length > 0 ? new Map(renames) : null,
    closes: targets('closes'),
    mentions: targets('mentions'),
  }
}
