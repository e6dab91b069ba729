import type { ChangeCandidate, Query, Ranking } from '../hit'
import { rank } from '../rank'
import { byScore, leastScore } from '../relevance'
import { WEIGHTS } from '../weights'
import type { History } from './history'

export function rankChanges(
  { history }: { history: History },
  query: Query,
  accept: (change: ChangeCandidate) => boolean,
): Ranking<ChangeCandidate> {
  return rank(
    history.changes,
    { title: query.title, tags: '', body: query.body },
    {
      accept,
      fieldNames: { title: 'title', tags: 'path', body: 'text' },
      titleCoverage: WEIGHTS.titleCoverage,
      decide: byScore(leastScore('entries', history.changes.size)),
    },
  )
}
