import { shorten } from '@/lib/core/wording'
import { byChance } from './chance/by-chance'
import { candidateCount, scoreByRatio } from './chance/clues'
import type { IssueCandidate, Query, Ranking } from './hit'
import { rank } from './rank'
import type { Factor } from './recipe'
import { closeInMeaning } from './signals/meaning'
import { issueIdsIn, namedInQuery } from './signals/references'
import { closenessInTime } from './signals/time'
import type { TextIndex } from './text-index'
import { WEIGHTS } from './weights'

export function rankIssues(
  index: TextIndex<IssueCandidate>,
  query: Query,
  accept: (issue: IssueCandidate) => boolean,
  weights = WEIGHTS,
): Ranking<IssueCandidate> {
  const ids = issueIdsIn(`${query.title}\n${query.body}`, query.key)
  const named = namedInQuery(index, ids, weights.reference)
  return rank(
    index,
    { title: query.title, tags: '', body: query.body },
    {
      accept,
      ownKey: query.key,
      fieldNames: { title: 'title', tags: 'labels', body: 'text' },
      titleCoverage: weights.titleCoverage,
      signals: [...closeInMeaning(index, query.meaning, weights.meaning), named],
      factors: [
        sharedLabels(query, weights.labels),
        closenessInTime(index, query, weights.time, 'opened'),
      ],
      decide: byChance('issues', index, query, [scoreByRatio, candidateCount(index)], named),
    },
  )
}

function sharedLabels(query: Query, weight: number): Factor<IssueCandidate> {
  const labels = new Set(query.labels.map((label) => label.toLowerCase()))
  const sharedWith = (issue: IssueCandidate): string[] =>
    issue.labels.filter((label) => labels.has(label))
  return {
    name: 'Shared labels',
    ceiling: labels.size > 0 ? 1 + weight : 1,
    multiplier(issue) {
      const shared = sharedWith(issue).length
      return shared === 0 ? 1 : 1 + (weight * shared) / (labels.size + issue.labels.length - shared)
    },
    reason: (issue) => shorten(sharedWith(issue).join(', '), 80),
  }
}
