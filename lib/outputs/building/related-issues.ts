import { unique } from '@/lib/core/lists'
import { analyse, isCommon } from '@/lib/ranking/analyse'
import { worklogKeywords } from '@/lib/ranking/classic/worklog-rule'
import type { IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankRelatedIssues } from './choose-ranking'
import type { OutputContext, Subject } from './output'
import { withoutScore, type Selection } from './select-hits'

interface Rankings {
  keywords: string[]
  issues: Ranking<IssueCandidate>
  linked: Selection[]
}

const MAX_SIBLINGS = 10

const RELATION_LABELS = {
  parent: 'Parent',
  child: 'Child',
  dependency: 'This issue needs it',
  dependent: 'It needs this issue',
  sibling: 'Sibling',
}
export type Relation = keyof typeof RELATION_LABELS

/** The issues that compete for a report, and those that are linked to its issue already. */
export function rankForReport(context: OutputContext): Rankings {
  return context.ranker === 'classic' ? classicRankings(context) : defaultRankings(context)
}

function defaultRankings(context: OutputContext): Rankings {
  const { index, subject } = context
  const relations = new Map<string, Relation>()
  for (const issue of index.issues.items()) {
    const relation = issue.id !== subject.id && relationOf(issue, subject)
    if (relation) relations.set(issue.id, relation)
  }
  const scored =
    relations.size > 0 ? [...rankRelatedIssues(context, ({ id }) => relations.has(id))] : []
  // A linked issue is shown even if it shares no word.
  const unscored = [...relations.keys()]
    .filter((id) => !scored.some(({ item }) => item.id === id))
    .map((id) => withoutScore(index.issues.get(id)!))
  const linked = [...scored, ...unscored].map((hit) => ({
    hit,
    leftOutBecause: RELATION_LABELS[relations.get(hit.item.id)!],
  }))
  const isSibling = ({ hit }: Selection): boolean => relations.get(hit.item.id) === 'sibling'

  const words = analyse(`${subject.title}\n${subject.body}`).filter(({ term }) => !isCommon(term))
  return {
    keywords: unique(words.map(({ word }) => word.toLowerCase())),
    issues: rankRelatedIssues(context, (issue) => isUnlinked(issue, subject)),
    // An epic can have hundreds of children; the closest siblings stand for the rest.
    linked: [
      ...linked.filter((link) => !isSibling(link)),
      ...linked.filter(isSibling).slice(0, MAX_SIBLINGS),
    ],
  }
}

function classicRankings(context: OutputContext): Rankings {
  const { subject } = context
  const issues = rankRelatedIssues(context, ({ id }) => id !== subject.id)
  return { keywords: worklogKeywords(subject), issues, linked: [] }
}

/** A linked issue is listed apart, and takes no place in the report. */
export function isUnlinked(issue: IssueCandidate, subject: Subject): boolean {
  return issue.id !== subject.id && !relationOf(issue, subject)
}

export function relationOf(issue: IssueCandidate, subject: Subject): Relation | null {
  if (issue.key === subject.parentKey) return 'parent'
  if (issue.parentKey === subject.key) return 'child'
  if (subject.dependencies.includes(issue.key)) return 'dependency'
  if (issue.dependencies.includes(subject.key)) return 'dependent'
  return issue.parentKey !== null && issue.parentKey === subject.parentKey ? 'sibling' : null
}
