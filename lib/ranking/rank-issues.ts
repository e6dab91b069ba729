import { counted, shorten } from '@/lib/core/wording'
import type { IssueCandidate, Query, Ranking } from './hit'
import { rankLexically, type Factor } from './lexical-ranker'
import type { TextIndex } from './text-index'

export const DAY = 86_400_000

export function rankIssues(
  index: TextIndex<IssueCandidate>,
  query: Query,
  accept: (issue: IssueCandidate) => boolean,
): Ranking<IssueCandidate> {
  return rankLexically(
    index,
    { title: query.title, tags: '', body: query.body },
    {
      accept,
      matchNearSpellings: false,
      factors: [sharedLabels(query), closenessInTime(query)],
      fieldNames: { title: 'title', tags: 'labels', body: 'text' },
    },
  )
}

function sharedLabels(query: Query): Factor<IssueCandidate> {
  const labels = new Set(query.labels.map((label) => label.toLowerCase()))
  const sharedWith = (issue: IssueCandidate): string[] =>
    issue.labels.filter((label) => labels.has(label))
  return {
    name: 'Shared labels',
    multiplier(issue) {
      const shared = sharedWith(issue).length
      return shared === 0 ? 1 : 1 + (0.25 * shared) / (labels.size + issue.labels.length - shared)
    },
    reason: (issue) => shorten(sharedWith(issue).join(', '), 80),
  }
}

function closenessInTime(query: Query): Factor<IssueCandidate> {
  const daysApart = (issue: IssueCandidate): number =>
    Math.round(Math.abs(query.createdAt - issue.createdAt) / DAY)
  return {
    name: 'Distance in time',
    multiplier: (issue) => (1 + daysApart(issue) / 30) ** -0.2,
    reason: (issue) => `opened ${counted(daysApart(issue), 'day')} apart`,
  }
}
