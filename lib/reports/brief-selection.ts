import type { EntryKind } from '@/lib/entries/entry-model'
import type { Entry } from '@/lib/entries/stored-entry'
import { conductorKeywords, rankLikeConductor } from '@/lib/ranking/classic/conductor-rule'
import type { EntryCandidate, IssueCandidate } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { adjustmentsFor } from './adjustments'
import type { BriefItem } from './brief-text'
import type { OutputContext } from './output'
import { selectHits, withEntries, withIssues, type Selection } from './select-hits'

const PER_GROUP = 3
const ERROR_KINDS: EntryKind[] = ['error', 'anti-pattern']

export interface BriefSelections {
  patterns: Selection[]
  errors: Selection[]
  similar: Selection[]
  /** For the classic ranker, which shows its scores out of this. */
  keywordCount: number | null
}

/** Reads only the index. `similar` is for a caller that knows the issues have not changed. */
export function selectForBrief(context: OutputContext, similar?: Selection[]): BriefSelections {
  const { index, subject, ranker, adjustments } = context
  const keywords = ranker === 'classic' ? conductorKeywords(subject) : null

  const entriesThat = (isError: boolean): Selection[] => {
    const accept = (entry: EntryCandidate): boolean =>
      entry.isServed && ERROR_KINDS.includes(entry.kind) === isError
    const ranking = keywords
      ? rankLikeConductor(index.entries, keywords, { tagsAre: 'keywords', accept })
      : rankEntries(index.entries, subject, accept)
    return selectHits(
      ranking,
      PER_GROUP,
      adjustmentsFor(adjustments, 'entry', index.entries, accept),
    )
  }
  const earlierIssues = (): Selection[] => {
    const isOther = (issue: IssueCandidate): boolean => issue.id !== subject.id
    // Tracks often carry a day and no time, so work from the same moment counts as earlier.
    const accept = (issue: IssueCandidate): boolean =>
      isOther(issue) && issue.createdAt <= subject.createdAt
    const ranking = keywords
      ? rankLikeConductor(index.issues, keywords, { tagsAre: 'labels', accept })
      : rankIssues(index.issues, subject, accept)
    return selectHits(
      ranking,
      PER_GROUP,
      adjustmentsFor(adjustments, 'issue', index.issues, isOther),
    )
  }
  return {
    patterns: entriesThat(false),
    errors: entriesThat(true),
    similar: similar ?? earlierIssues(),
    keywordCount: keywords?.length ?? null,
  }
}

/** `imagined` entries stand in for the stored ones. */
export async function briefItems(
  selections: BriefSelections,
  imagined: Entry[] = [],
): Promise<BriefItem[]> {
  const [patterns, errors, similar] = await Promise.all([
    withEntries(selections.patterns, imagined),
    withEntries(selections.errors, imagined),
    withIssues(selections.similar),
  ])
  return [
    ...patterns.map((selection): BriefItem => ({
      ...selection,
      group: 'patterns',
      detail: 'full',
    })),
    ...errors.map((selection): BriefItem => ({ ...selection, group: 'errors', detail: 'full' })),
    ...similar.map((selection): BriefItem => ({ ...selection, group: 'similar', detail: 'full' })),
  ]
}
