import type { Access } from '@/lib/access/authorize'
import type { QueryLine } from '@/lib/formats/json-lines/read-queries'
import { ownTextOf } from '@/lib/model/own-text'
import { strictnessOf } from '@/lib/model/project-settings'
import {
  rankPriorArt,
  rankRelatedFiles,
  rankRelatedIssues,
} from '@/lib/outputs/building/choose-ranking'
import { ownChangeTest } from '@/lib/ranking/changes/own-changes'
import { rankChanges } from '@/lib/ranking/changes/rank-changes'
import { take, type Candidate, type IssueCandidate, type Ranking } from '@/lib/ranking/hit'
import { findMeaning } from '@/lib/search/find-meaning'
import type { ProjectIndex } from '@/lib/search/project-index'

/** A measurement must not fall back to words alone because the model was slow. */
const MEANING_PATIENCE_MS = 600_000

export type Ranked = 'issues' | 'entries' | 'files' | 'changes'

export interface RankedHit {
  id: string
  sourceId: string | null
  score: number
  /** That it helps, from 0 to 1. Files and the classic ranker have none. */
  chance: number | null
  /** Whether it passes the relevance threshold. */
  shown: boolean
}

/** Ranks as previews do, for measuring. A dated query sees only earlier issues, entries and changes. */
export async function rankQuery(
  access: Access,
  index: ProjectIndex,
  line: QueryLine,
  options: { against: Ranked; top: number },
): Promise<RankedHit[]> {
  const { settings } = access.project
  const cutOff = line.createdAt?.getTime() ?? Infinity
  const text = { title: line.title, body: ownTextOf(line.body) }
  const query = {
    ...line,
    ...text,
    key: String(line.id ?? ''),
    createdAt: line.createdAt?.getTime() ?? Date.now(),
    meaning:
      options.against === 'files'
        ? undefined
        : (await findMeaning(access, index, text, MEANING_PATIENCE_MS)).meaning,
    strictness: strictnessOf(settings),
  }
  const isEarlier = ({ createdAt }: { createdAt: number }): boolean => createdAt < cutOff
  const isOtherEarlier = (issue: IssueCandidate): boolean =>
    isEarlier(issue) && issue.key !== query.key
  const isOwn = ownChangeTest(index, query.key)

  const asking = { index, subject: query, ranker: settings.ranker }
  const rankers: Record<Ranked, () => Ranking<Candidate & { sourceId?: string | null }>> = {
    issues: () => rankRelatedIssues(asking, isOtherEarlier),
    entries: () => rankPriorArt(asking, isEarlier),
    files: () => rankRelatedFiles({ ...asking, files: index.files }, cutOff),
    // The classic rankers know no changes.
    changes: () => rankChanges(index, query, (change) => isEarlier(change) && !isOwn(change)),
  }
  return take(rankers[options.against](), options.top).map(
    ({ item, score, chance, shortfall }) => ({
      id: item.key,
      sourceId: item.sourceId ?? null,
      score,
      chance: chance?.value ?? null,
      shown: shortfall === null,
    }),
  )
}
