import { unique } from '@/lib/core/lists'
import type { Ending } from '@/lib/issues/ending'
import { analyse, isCommon } from '@/lib/ranking/analyse'
import { worklogKeywords } from '@/lib/ranking/classic/worklog-rule'
import { matchedWords } from '@/lib/ranking/explanation'
import type { Candidate, FileCandidate, Hit, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { adjustmentsFor } from './adjustments'
import { rankRelatedFiles, rankRelatedIssues } from './choose-ranking'
import { withEndings } from './ended-issues'
import { groupOf, viewOf } from './hit-views'
import { withIssues } from './load-hits'
import type { Output, OutputContext, Subject } from './output'
import { renderReport, type ReportFile } from './related-work-text'
import { isChosen, selectHits, withoutScore, type Selection } from './select-hits'

interface RelatedWorkJson {
  workItemId: string
  found: boolean
  addedIds: string[]
  /** How each of those ended. The report's own layout has no place for it. */
  endings: Record<string, Ending>
  keywords: string[]
  relatedItemCount: number
  repoMatchCount: number
}

interface Rankings {
  keywords: string[]
  issues: Ranking<IssueCandidate>
  linked: Selection[]
}

const MAX_SIBLINGS = 10
/** What gave less of a file's score is not why it is there. */
const LEAST_REASON_SHARE = 0.05

const RELATION_LABELS = {
  parent: 'Parent',
  child: 'Child',
  dependency: 'This issue needs it',
  dependent: 'It needs this issue',
  sibling: 'Sibling',
}
export type Relation = keyof typeof RELATION_LABELS

export async function buildRelatedWork(context: OutputContext): Promise<Output<RelatedWorkJson>> {
  const { subject, settings, ranker, index } = context
  const rankings = ranker === 'classic' ? classicRankings(context) : defaultRankings(context)
  const issues = await withIssues(
    selectHits(
      rankings.issues,
      settings.reportIssues,
      adjustmentsFor(context, 'issue', index.issues, ({ id }) => id !== subject.id),
    ),
  ).then(withEndings)
  const fileRanking = rankRelatedFiles(context)
  const files = selectHits(
    fileRanking,
    settings.reportFiles,
    adjustmentsFor(context, 'file', context.files),
  )
  const chosenIssues = issues.filter(isChosen)
  const chosenFiles = files.filter(isChosen)

  const reportFile = ({ hit }: Selection): ReportFile => {
    const explanation = hit.explain()
    const keywords = matchedWords(explanation)
    if (ranker === 'classic') return { path: hit.item.key, keywords: keywords.sort() }
    // In a long issue, its name may not be among the words that were weighed.
    if (keywords.length === 0 && hit.score > 0) keywords.push(hit.item.key.split('/').at(-1)!)
    const signals = explanation.signals
      .filter(({ value }) => value >= LEAST_REASON_SHARE * hit.score)
      .sort((a, b) => b.value - a.value)
    return { path: hit.item.key, keywords, reasons: signals.map(({ reason }) => reason) }
  }

  return {
    markdown: renderReport(
      chosenIssues.map(({ issue }) => ({
        ...issue,
        link: issue.url && context.textRules?.linkTo(issue.url),
      })),
      chosenFiles.map(reportFile),
      settings.keywordsPerFile,
    ),
    async fullReport() {
      const allIssues = await withIssues(withAllRelevant(issues, rankings.issues))
      const allFiles = withAllRelevant(files, fileRanking).map(reportFile)
      return renderReport(
        allIssues.map(({ issue }) => issue),
        allFiles,
        Infinity,
      )
    },
    json: {
      workItemId: subject.key,
      found: chosenIssues.length + chosenFiles.length > 0,
      addedIds: chosenIssues.map(({ issue }) => issue.key),
      endings: Object.fromEntries(chosenIssues.map(({ issue, ending }) => [issue.key, ending])),
      keywords: rankings.keywords,
      relatedItemCount: chosenIssues.length,
      repoMatchCount: chosenFiles.length,
    },
    groups: [
      groupOf(
        context,
        'Issues',
        'issues',
        chosenIssues.map((selection) => viewOf(selection)),
      ),
      groupOf(
        context,
        'Repository files',
        'files',
        chosenFiles.map((selection) => viewOf(selection)),
      ),
    ],
    alreadyLinked: (await withIssues(rankings.linked).then(withEndings))
      .filter(({ issue }) => !issues.some((other) => other.issue.key === issue.key))
      .map((selection) => viewOf(selection)),
    leftOut: [...issues, ...files]
      .filter((selection) => !isChosen(selection))
      .map((selection) => viewOf(selection)),
    entries: [],
  }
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

/** The chosen hits, then every other relevant one that nobody excluded. */
function withAllRelevant(
  selections: Selection[],
  ranking: Ranking<IssueCandidate | FileCandidate>,
): Selection[] {
  const settled = selections.filter((selection) => isChosen(selection) || selection.isExcluded)
  const others: Hit<Candidate>[] = []
  for (const hit of ranking) {
    if (hit.isPastHope) break
    const isSettled = settled.some((selection) => selection.hit.item.id === hit.item.id)
    if (hit.shortfall === null && !isSettled) others.push(hit)
  }
  return [...selections.filter(isChosen), ...others.map((hit) => ({ hit, leftOutBecause: null }))]
}
