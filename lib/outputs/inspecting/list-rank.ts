import type { Entry } from '@/lib/db/records/entry'
import type { Chance } from '@/lib/model/chance'
import type { DraftOutputKind } from '@/lib/model/output-kinds'
import {
  CHANGES_IN_A_BRIEF,
  isEarlier,
  isEarlierChange,
  PER_GROUP,
} from '@/lib/outputs/building/brief-selection'
import {
  isErrorKind,
  rankChangesForBrief,
  rankEntriesForBrief,
  rankIssuesForBrief,
  rankPriorArt,
  rankRelatedChanges,
  rankRelatedFiles,
  rankRelatedIssues,
} from '@/lib/outputs/building/choose-ranking'
import type { OutputContext } from '@/lib/outputs/building/output'
import { PRIOR_ART_LIMIT } from '@/lib/outputs/building/prior-art'
import { PROMPT_CHECK_LIMIT } from '@/lib/outputs/building/prompt-check'
import { relationOf } from '@/lib/outputs/building/related-issues'
import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import type { Explanation } from '@/lib/ranking/explanation'
import type { Candidate, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'

/** How something did in the list that it competes in, or would if it were let in. */
export interface ListRank {
  /** Counting from 1. */
  position: number
  /** That list's name, where an output has several of one type. */
  among?: 'patterns' | 'errors'
  /** How many of that list are shown at most. */
  cap: number
  chance?: Chance
  shortfall: string | null
  explanation: Explanation
}

export function entryRank(
  context: OutputContext,
  kind: DraftOutputKind,
  entry: Entry,
): ListRank | null {
  const { index, subject } = context
  const look = (): ListRank | null => {
    if (kind === 'brief') {
      const isError = isErrorKind(entry.kind)
      const listRank = rankIn(rankEntriesForBrief(context, isError), entry.id, PER_GROUP)
      return listRank && { ...listRank, among: isError ? 'errors' : 'patterns' }
    }
    if (kind === 'check')
      return rankIn(rankEntries(index.entries, subject), entry.id, PROMPT_CHECK_LIMIT)
    return rankIn(rankPriorArt(context), entry.id, PRIOR_ART_LIMIT)
  }
  const indexed = index.entries.get(entry.id)
  if (!indexed || indexed.isServed) return look()
  const served = { ...entry, status: 'active', validity: 'valid' } as const
  return index.withUnsaved([{ entry: served, passages: indexed.passages }], look)
}

export function issueRank(
  context: OutputContext,
  kind: DraftOutputKind,
  id: string,
): ListRank | null {
  const { subject, ranker, settings } = context
  if (kind === 'brief') {
    const accept = (issue: IssueCandidate): boolean => issue.id === id || isEarlier(issue, subject)
    return rankIn(rankIssuesForBrief(context, accept), id, PER_GROUP)
  }
  const takesSlot = (issue: IssueCandidate): boolean =>
    issue.id !== subject.id &&
    (ranker === 'classic' || issue.id === id || !relationOf(issue, subject))
  const ranking = rankRelatedIssues(context, takesSlot)
  return rankIn(ranking, id, settings.reportIssues)
}

export function fileRank(context: OutputContext, id: string): ListRank | null {
  return rankIn(rankRelatedFiles(context), id, context.settings.reportFiles)
}

export function changeRank(
  context: OutputContext,
  kind: DraftOutputKind,
  id: string,
): ListRank | null {
  const { subject, settings } = context
  if (kind !== 'brief') return rankIn(rankRelatedChanges(context), id, settings.reportChanges)
  const ranking = rankChangesForBrief(
    context,
    (change) => change.id === id || isEarlierChange(change, subject),
  )
  return rankIn(ranking, id, CHANGES_IN_A_BRIEF)
}

/** Null for what scores nothing. */
function rankIn(ranking: Ranking<Candidate>, id: string, cap: number): ListRank | null {
  let position = 0
  for (const { item, score, chance, shortfall, explain } of likeliestFirst(ranking)) {
    if (score === 0) break
    position += 1
    if (item.id === id) return { position, cap, chance, shortfall, explanation: explain() }
  }
  return null
}
