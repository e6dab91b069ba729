// Which rule ranks each list. Previews, the inspector and `cairn rank` all ask here.
import type { ChancePart } from '@/lib/model/chance'
import type { EntryKind } from '@/lib/model/entry'
import { ownChangeTest } from '@/lib/ranking/changes/own-changes'
import { rankChanges } from '@/lib/ranking/changes/rank-changes'
import { conductorKeywords, rankLikeConductor } from '@/lib/ranking/classic/conductor-rule'
import { rankLikeTiki } from '@/lib/ranking/classic/tiki-rule'
import {
  rankFilesLikeWorklog,
  rankIssuesLikeWorklog,
  worklogKeywords,
} from '@/lib/ranking/classic/worklog-rule'
import type {
  ChangeCandidate,
  EntryCandidate,
  FileCandidate,
  IssueCandidate,
  Query,
  Ranking,
} from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankFiles } from '@/lib/ranking/rank-files'
import { rankIssues } from '@/lib/ranking/rank-issues'
import type { OutputContext } from './output'

const EXCLUDED: ChancePart = { name: 'Excluded', reason: '', value: -20, rulesOut: true }

type RankingContext = Pick<OutputContext, 'index' | 'ranker'> & { subject: Query }

export function rankPriorArt(
  { index, subject, ranker }: RankingContext,
  accept: (entry: EntryCandidate) => boolean = () => true,
): Ranking<EntryCandidate> {
  return ranker === 'classic'
    ? rankLikeTiki(index.entries, subject).filter(({ item }) => accept(item))
    : rankEntries(index.entries, subject, accept)
}

export function rankRelatedIssues(
  { index, subject, ranker }: RankingContext,
  accept: (issue: IssueCandidate) => boolean,
): Ranking<IssueCandidate> {
  return ranker === 'classic'
    ? rankIssuesLikeWorklog(index, worklogKeywords(subject), accept)
    : rankIssues(index.issues, subject, accept)
}

/** `until` is for measuring: later changes do not count, nor do the issue's own. */
export function rankRelatedFiles(
  context: RankingContext & Pick<OutputContext, 'files' | 'adjustments'>,
  until?: number,
): Ranking<FileCandidate> {
  const { index, files, ranker, adjustments } = context
  // What is excluded from a report gives no reason for a file either.
  const opinions = new Map(context.subject.opinions)
  for (const [type, among] of [
    ['issue:', index.issues],
    ['change:', index.history.changes],
  ] as const)
    for (const id of adjustments?.excluded.filter((each) => each.startsWith(type)) ?? [])
      opinions.set(among.named(id.slice(type.length))?.item.id ?? id, [EXCLUDED])
  const subject = { ...context.subject, opinions }
  return ranker === 'classic'
    ? rankFilesLikeWorklog(files, worklogKeywords(subject))
    : rankFiles({ files, issues: index.issues, history: index.history }, subject, { until })
}

/** No classic rule ranks changes. */
export function rankRelatedChanges(
  context: OutputContext,
  accept: (change: ChangeCandidate) => boolean = () => true,
): Ranking<ChangeCandidate> {
  const { index, subject, ranker } = context
  if (ranker === 'classic') return []
  const isOwn = isOwnChangeIn(context)
  return rankChanges(index, subject, (change) => accept(change) && !isOwn(change))
}

export function rankChangesForBrief(
  context: OutputContext,
  accept: (change: ChangeCandidate) => boolean,
): Ranking<ChangeCandidate> {
  const subject = { ...context.subject, isForBrief: true }
  return rankRelatedChanges({ ...context, subject }, accept)
}

/** The issue's page lists the changes that name it. They are its own work, and not related work. */
export function isOwnChangeIn({
  index,
  subject,
}: OutputContext): (change: ChangeCandidate) => boolean {
  return subject.id ? ownChangeTest(index, subject.key) : () => false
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
    : rankIssues(index.issues, { ...subject, isForBrief: true }, accept)
}

export function isErrorKind(kind: EntryKind): boolean {
  return kind === 'error' || kind === 'anti-pattern'
}

export function isServedAmong(areErrors: boolean): (entry: EntryCandidate) => boolean {
  return (entry) => entry.isServed && isErrorKind(entry.kind) === areErrors
}
