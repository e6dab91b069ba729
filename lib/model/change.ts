/** Whether a change's work is in the followed branch. */
export type ChangeState = 'merged' | 'unmerged' | 'reverted' | 'partly-reverted'

export function shortCommit(commit: string): string {
  return commit.slice(0, 7)
}

export function changeStateOf(change: {
  position: number | null
  revertedBy: string | null
  isPartlyReverted: boolean
}): ChangeState {
  if (change.position === null) return 'unmerged'
  if (!change.revertedBy) return 'merged'
  return change.isPartlyReverted ? 'partly-reverted' : 'reverted'
}

/** What has to be said of a change wherever it is listed. */
export const CHANGE_WARNINGS: Record<ChangeState, string | null> = {
  merged: null,
  unmerged: 'Not merged',
  reverted: 'Reverted',
  'partly-reverted': 'Partly reverted',
}
