// Which changes a report or a brief has, beside its similar issues. The classic forms have none.
import { hitsAmong, type ChangeCandidate, type Ranking } from '@/lib/ranking/hit'
import { adjustmentsFor, type ListAdjustments } from './adjustments'
import { isOwnChangeIn, rankRelatedChanges } from './choose-ranking'
import type { ChangeSelection } from './described-changes'
import { viewOf } from './hit-views'
import type { Fix, FixedIssue } from './issue-fixes'
import type { HitView, NamedWork, OutputContext } from './output'
import { isChosen, selectHits, type Selection } from './select-hits'

export function hasChanges({ ranker, index }: OutputContext): boolean {
  return ranker === 'default' && index.history.changes.size > 0
}

export function changeAdjustments(context: OutputContext): ListAdjustments<ChangeCandidate> {
  const isOwn = isOwnChangeIn(context)
  return adjustmentsFor(context, 'change', context.index.history.changes, (each) => !isOwn(each))
}

export function selectChanges(
  context: OutputContext,
  ranking: Ranking<ChangeCandidate>,
  cap: number,
): Selection<ChangeCandidate>[] {
  return selectHits(ranking, cap, changeAdjustments(context))
}

/** A change that stands under one of the issues gets no item of its own, unless it is pinned. */
export function withoutFixes(changes: ChangeSelection[], issues: FixedIssue[]): ChangeSelection[] {
  const fixes = new Set(issues.map(({ fix }) => fix?.change.id))
  return changes.filter(({ change, isPinned }) => isPinned || !fixes.has(change.id))
}

/** The fixes that are not among the `listed`, scored so that they can be inspected like any hit. */
export function fixViews(
  context: OutputContext,
  issues: FixedIssue[],
  listed: ChangeSelection[],
): HitView[] {
  const unlisted = new Map<string, { fix: Fix; issueKey: string }>()
  for (const { fix, issue } of issues.toReversed())
    if (fix) unlisted.set(fix.hit.item.id, { fix, issueKey: issue.key })
  for (const { hit } of listed) unlisted.delete(hit.item.id)
  if (unlisted.size === 0) return []
  const scored = hitsAmong(rankRelatedChanges(context), new Set(unlisted.keys()))
  return [...unlisted].toReversed().map(([id, { fix, issueKey }]) => {
    const hit = scored.find(({ item }) => item.id === id) ?? fix.hit
    return viewOf({ ...fix, hit }, `Named under issue ${issueKey}`)
  })
}

export function namedWork(issues: FixedIssue[], changes: ChangeSelection[]): NamedWork {
  const named = [...issues.flatMap(({ fix }) => fix ?? []), ...changes.filter(isChosen)]
  const states = new Map(named.map(({ change }) => [change.id, change.state]))
  return {
    issueIds: issues.filter(isChosen).map(({ hit }) => hit.item.id),
    changes: Array.from(states, ([commit, state]) => ({ commit, state })),
  }
}
