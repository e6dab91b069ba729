import { sum } from '@/lib/core/lists'
import { take, type ChangeCandidate, type IssueCandidate, type Query } from '../hit'
import { rankIssues } from '../rank-issues'
import type { Signal } from '../recipe'
import { CHANGE_WEIGHTS } from '../weights'
import type { PastWork } from './history'

const ISSUES = 12
/** For a change that only names an issue which another change fixes. */
const BESIDE_THE_FIX = 0.5
/** Meaning adds about half to the score of an issue that is just as likely to help. */
const WITH_MEANING = 1.5

interface Link {
  value: number
  odds: number
  reason: string
}

export interface LikeIssues extends Signal {
  /** That the change's issue helps, less where the change is only loosely tied to it. */
  oddsAt(slot: number): number
}

/** An issue says what is wrong in a reporter's words, where its fix may say only what was done. */
export function workOnLikeIssues(
  past: PastWork,
  query: Query,
  accept: (change: ChangeCandidate) => boolean,
): LikeIssues {
  const links = findLinks(past, query, accept)
  return {
    name: 'Linked issue',
    addTo(scores) {
      for (const [slot, { value }] of links) scores[slot]! += value
    },
    valueAt: (slot) => links.get(slot)?.value ?? 0,
    reasonAt: (slot) => links.get(slot)!.reason,
    evidenceAt: () => 0,
    oddsAt: (slot) => links.get(slot)?.odds ?? 0,
  }
}

/** By each change's slot, its strongest. */
function findLinks(
  { history, issues }: PastWork,
  query: Query,
  accept: (change: ChangeCandidate) => boolean,
): Map<number, Link> {
  const links = new Map<number, Link>()
  if (history.changes.size === 0) return links
  const ownId = issues.named(query.key ?? '')?.item.id
  const isCandidate = (issue: IssueCandidate): boolean =>
    issue.id !== ownId &&
    history.hasChangeOf(issue, accept) &&
    !query.opinions?.get(issue.id)?.some(({ rulesOut }) => rulesOut)
  const weight = CHANGE_WEIGHTS.linkedIssue / (query.meaning ? WITH_MEANING : 1)

  for (const hit of take(rankIssues(issues, query, isCandidate), ISSUES)) {
    const { item: issue, score, chance, shortfall } = hit
    const odds = Math.exp(sum(chance!.parts.map(({ value }) => value)))
    const name = /^\d+$/.test(issue.key) ? `#${issue.key}` : issue.key
    const likeness = shortfall === null ? 'is like this one' : 'is a little like this one'
    const linked = history.changesOf(issue).filter(({ change }) => accept(change))
    const hasFix = linked.some(({ closes }) => closes)
    for (const { change, closes } of linked) {
      // A merge that names ten issues in passing is about none of them.
      const named = Math.max(change.mentions.filter((key) => issues.named(key)).length, 1)
      const share = closes ? 1 : (hasFix ? BESIDE_THE_FIX : 1) / named
      const { slot } = history.changes.named(change.key)!
      const value = weight * score * share
      if (value <= (links.get(slot)?.value ?? 0)) continue
      const reason = `it ${closes ? 'fixes' : 'names'} ${name}, which ${likeness}`
      // Odds go about as the cube of a score.
      links.set(slot, { value, reason, odds: odds * share ** 3 })
    }
  }
  return links
}
