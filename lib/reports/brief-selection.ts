import type { EntryKind } from '@/lib/entries/entry-model'
import type { Entry } from '@/lib/entries/stored-entry'
import { conductorKeywords, rankLikeConductor } from '@/lib/ranking/classic/conductor-rule'
import type { EntryCandidate, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { adjustmentsFor } from './adjustments'
import type { BriefItem } from './brief-text'
import type { OutputContext, Subject } from './output'
import { selectHits, withEntries, withIssues, type Selection } from './select-hits'

export const PER_GROUP = 3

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
  const entriesThat = (areErrors: boolean): Selection[] =>
    selectHits(
      rankEntriesForBrief(context, areErrors),
      PER_GROUP,
      adjustmentsFor(adjustments, 'entry', index.entries, isServedAmong(areErrors)),
    )
  const earlierIssues = (): Selection[] =>
    selectHits(
      rankIssuesForBrief(context, (issue) => isEarlier(issue, subject)),
      PER_GROUP,
      adjustmentsFor(adjustments, 'issue', index.issues, ({ id }) => id !== subject.id),
    )
  return {
    patterns: entriesThat(false),
    errors: entriesThat(true),
    similar: similar ?? earlierIssues(),
    keywordCount: ranker === 'classic' ? conductorKeywords(subject).length : null,
  }
}

export function rankEntriesForBrief(
  { index, subject, ranker }: OutputContext,
  areErrors: boolean,
): Ranking<EntryCandidate> {
  const accept = isServedAmong(areErrors)
  return ranker === 'classic'
    ? rankLikeConductor(index.entries, conductorKeywords(subject), { tagsAre: 'keywords', accept })
    : rankEntries(index.entries, subject, accept)
}

export function rankIssuesForBrief(
  { index, subject, ranker }: OutputContext,
  accept: (issue: IssueCandidate) => boolean,
): Ranking<IssueCandidate> {
  return ranker === 'classic'
    ? rankLikeConductor(index.issues, conductorKeywords(subject), { tagsAre: 'labels', accept })
    : rankIssues(index.issues, subject, accept)
}

/** Tracks often carry a day and no time, so work from the same moment counts as earlier. */
export function isEarlier(issue: IssueCandidate, subject: Subject): boolean {
  return issue.id !== subject.id && issue.createdAt <= subject.createdAt
}

export function isErrorKind(kind: EntryKind): boolean {
  return kind === 'error' || kind === 'anti-pattern'
}

function isServedAmong(areErrors: boolean): (entry: EntryCandidate) => boolean {
  return (entry) => entry.isServed && isErrorKind(entry.kind) === areErrors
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
