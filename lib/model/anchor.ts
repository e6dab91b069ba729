// What ties an entry to the code, and what it means when the code moves on.
import { shortCommit } from './change'

/** `unknown` is a word that is nothing of this repository, such as an example's. It is not shown. */
export const ANCHOR_STATES = ['present', 'changed', 'moved', 'gone', 'unknown'] as const
export type AnchorState = (typeof ANCHOR_STATES)[number]

/** An entry has drifted if an anchor is gone or has moved. One that has changed is only a hint. */
export const DRIFT_LEVELS = ['drifted', 'changed'] as const
export type DriftLevel = (typeof DRIFT_LEVELS)[number]

/** An anchor that is no longer as its entry has it, and that nobody has accepted. */
export interface Drift {
  /** As the entry writes it. */
  name: string
  state: 'changed' | 'moved' | 'gone'
  commit: string
  /** The name or the path that is likely to have taken its place. */
  successor: string | null
  /** It is gone, and the entry's advice names it. */
  isReliedOn: boolean
}

const NAMES_IN_A_NOTE = 2

export function hasDrifted({ state }: Drift): boolean {
  return state !== 'changed'
}

export function driftLevelOf(drift: Drift[]): DriftLevel | null {
  if (drift.length === 0) return null
  return drift.some(hasDrifted) ? 'drifted' : 'changed'
}

/** What a reader of a served entry is told, as plain text with code spans. Empty if nothing is. */
export function driftNote(drift: Drift[]): string {
  const drifted = drift.filter(hasDrifted)
  if (drifted.length === 0) return ''
  const said = drifted.slice(0, NAMES_IN_A_NOTE).map(describeDrift)
  const more = drifted.length - said.length
  if (more > 0)
    said.push(more === 1 ? 'one more name is outdated' : `${more} more names are outdated`)
  return `(The code has moved on: ${said.join('; ')}.)`
}

/** For a line of plain text, such as a row of a list. */
export function summariseDrift([first, ...others]: Drift[]): string {
  if (!first) return ''
  const more = others.length > 0 ? ` (and ${others.length} more)` : ''
  return describeDrift(first).replaceAll('`', '') + more
}

export function describeDrift({ name, state, commit, successor }: Drift): string {
  if (state === 'changed')
    return `\`${name}\` has changed a great deal, last in ${shortCommit(commit)}`
  if (state === 'moved') return `\`${name}\` is now \`${successor}\``
  return `\`${name}\` is gone${successor ? `, likely for \`${successor}\`` : ''}`
}
