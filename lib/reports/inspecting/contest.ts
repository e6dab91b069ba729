import type { Entry } from '@/lib/entries/stored-entry'
import { rankLikeTiki } from '@/lib/ranking/classic/tiki-rule'
import {
  rankFilesLikeWorklog,
  rankIssuesLikeWorklog,
  worklogKeywords,
} from '@/lib/ranking/classic/worklog-rule'
import type { Explanation } from '@/lib/ranking/explanation'
import type { Candidate, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankFiles } from '@/lib/ranking/rank-files'
import { rankIssues } from '@/lib/ranking/rank-issues'
import {
  isEarlier,
  isErrorKind,
  PER_GROUP,
  rankEntriesForBrief,
  rankIssuesForBrief,
} from '../brief-selection'
import type { OutputContext } from '../output'
import type { DraftOutputKind } from '../output-kinds'
import { PRIOR_ART_LIMIT } from '../prior-art'
import { PROMPT_CHECK_LIMIT } from '../prompt-check'
import { relationOf } from '../related-work'

/** How something did in the list that it competes in, or would if it were let in. */
export interface Standing {
  /** Counting from 1. */
  position: number
  /** That list's name, where an output has several of one type. */
  among?: 'patterns' | 'errors'
  /** How many of that list are shown at most. */
  cap: number
  shortfall: string | null
  explanation: Explanation
}

export function entryStanding(
  context: OutputContext,
  kind: DraftOutputKind,
  entry: Entry,
): Standing | null {
  const { index, subject, ranker } = context
  const look = (): Standing | null => {
    if (kind === 'brief') {
      const isError = isErrorKind(entry.kind)
      const standing = standingIn(rankEntriesForBrief(context, isError), entry.id, PER_GROUP)
      return standing && { ...standing, among: isError ? 'errors' : 'patterns' }
    }
    if (kind === 'check')
      return standingIn(rankEntries(index.entries, subject), entry.id, PROMPT_CHECK_LIMIT)
    const rank = ranker === 'classic' ? rankLikeTiki : rankEntries
    return standingIn(rank(index.entries, subject), entry.id, PRIOR_ART_LIMIT)
  }
  const indexed = index.entries.get(entry.id)
  if (!indexed || indexed.isServed) return look()
  const served = { ...entry, status: 'active', validity: 'valid' } as const
  return index.imagining([{ entry: served, passages: indexed.passages }], look)
}

export function issueStanding(
  context: OutputContext,
  kind: DraftOutputKind,
  id: string,
): Standing | null {
  const { index, subject, ranker, settings } = context
  if (kind === 'brief') {
    const accept = (issue: IssueCandidate): boolean => issue.id === id || isEarlier(issue, subject)
    return standingIn(rankIssuesForBrief(context, accept), id, PER_GROUP)
  }
  const isOther = (issue: IssueCandidate): boolean => issue.id !== subject.id
  const takesSlot = (issue: IssueCandidate): boolean =>
    issue.id === id || (isOther(issue) && !relationOf(issue, subject))
  const ranking =
    ranker === 'classic'
      ? rankIssuesLikeWorklog(index, worklogKeywords(subject), isOther)
      : rankIssues(index.issues, subject, takesSlot)
  return standingIn(ranking, id, settings.reportIssues)
}

export function fileStanding(context: OutputContext, id: string): Standing | null {
  const { files, subject, ranker, settings } = context
  const ranking =
    ranker === 'classic'
      ? rankFilesLikeWorklog(files, worklogKeywords(subject))
      : rankFiles(files, subject)
  return standingIn(ranking, id, settings.reportFiles)
}

/** Null for what scores nothing. */
function standingIn(ranking: Ranking<Candidate>, id: string, cap: number): Standing | null {
  let position = 0
  for (const { item, score, shortfall, explain } of ranking) {
    if (score === 0) break
    position += 1
    if (item.id === id) return { position, cap, shortfall, explanation: explain() }
  }
  return null
}
