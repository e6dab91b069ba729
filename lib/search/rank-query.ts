import type { QueryLine } from '@/lib/formats/json-lines/read-queries'
import { ownTextOf } from '@/lib/issues/own-text'
import { rankLikeTiki } from '@/lib/ranking/classic/tiki-rule'
import { rankIssuesLikeWorklog, worklogKeywords } from '@/lib/ranking/classic/worklog-rule'
import {
  take,
  type EntryCandidate,
  type IssueCandidate,
  type Ranker,
  type Ranking,
} from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import type { ProjectIndex } from './project-index'

export interface RankedHit {
  id: string
  sourceId: string | null
  score: number
  /** Whether it passes the relevance threshold. */
  shown: boolean
}

/** Ranks as previews do, for measuring. A dated query sees only what was created before it. */
export function rankQuery(
  index: ProjectIndex,
  line: QueryLine,
  options: { against: 'issues' | 'entries'; top: number; ranker: Ranker },
): RankedHit[] {
  const cutOff = line.createdAt?.getTime() ?? Infinity
  const query = {
    ...line,
    body: ownTextOf(line.body),
    createdAt: line.createdAt?.getTime() ?? Date.now(),
  }
  const isEarlier = ({ createdAt }: { createdAt: number }): boolean => createdAt < cutOff
  const isOtherEarlier = (issue: IssueCandidate): boolean =>
    isEarlier(issue) && issue.key !== String(line.id)

  const rankings: Record<
    typeof options.against,
    Record<Ranker, () => Ranking<EntryCandidate | IssueCandidate>>
  > = {
    issues: {
      default: () => rankIssues(index.issues, query, isOtherEarlier),
      classic: () => rankIssuesLikeWorklog(index, worklogKeywords(query), isOtherEarlier),
    },
    entries: {
      default: () => rankEntries(index.entries, query, isEarlier),
      classic: () => rankLikeTiki(index.entries, query).filter(({ item }) => isEarlier(item)),
    },
  }
  return take(rankings[options.against][options.ranker](), options.top).map(
    ({ item, score, shortfall }) => ({
      id: item.key,
      sourceId: item.sourceId,
      score,
      shown: shortfall === null,
    }),
  )
}
