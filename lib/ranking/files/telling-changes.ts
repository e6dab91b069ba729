import type { ChangeCandidate } from '../hit'

const MAX_FILES = 30

/** Somebody chose its files, for one purpose. */
export function isFocused({ isByBot, isBulk, paths }: ChangeCandidate): boolean {
  return !isByBot && !isBulk && paths.length > 0 && paths.length <= MAX_FILES
}

/** It shows where work of its kind is done: it was merged before `until`, and it stayed. */
export function isTelling(change: ChangeCandidate, until: number): boolean {
  const { position, createdAt, isReverted } = change
  return position !== null && createdAt < until && !isReverted && isFocused(change)
}
