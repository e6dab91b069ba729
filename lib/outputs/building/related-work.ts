import type { Ending } from '@/lib/issues/ending'
import { matchedWords } from '@/lib/ranking/explanation'
import type { Candidate, Hit, Ranking } from '@/lib/ranking/hit'
import { adjustmentsFor } from './adjustments'
import {
  changeAdjustments,
  fixViews,
  hasChanges,
  namedWork,
  selectChanges,
  withoutFixes,
} from './change-selection'
import { rankRelatedChanges, rankRelatedFiles } from './choose-ranking'
import { withChanges, type DescribedChange } from './described-changes'
import { withEndings } from './ended-issues'
import { groupOf, viewOf } from './hit-views'
import { fixAsJson, withFixes, type FixedIssue, type FixJson } from './issue-fixes'
import { withIssues, type IssueSelection } from './load-hits'
import type { HitView, Output, OutputContext } from './output'
import { rankForReport } from './related-issues'
import { renderReport, type ReportFile } from './related-work-text'
import { isChosen, selectHits, type Selection } from './select-hits'

interface RelatedWorkJson {
  workItemId: string
  found: boolean
  addedIds: string[]
  /** How each of those ended. The report's own layout has no place for it. */
  endings: Record<string, Ending>
  /** By the issue's id. The classic report has neither this nor `changes`. */
  fixes?: Record<string, FixJson>
  /** Also those that the text names only under an issue. */
  changes?: DescribedChange[]
  keywords: string[]
  relatedItemCount: number
  repoMatchCount: number
}

/** What gave less of a file's score is not why it is there. */
const LEAST_REASON_SHARE = 0.05

export async function buildRelatedWork(context: OutputContext): Promise<Output<RelatedWorkJson>> {
  const { subject, settings, ranker, index } = context
  const namesChanges = hasChanges(context) && settings.reportChanges > 0
  const withAnyFixes = async <Issue extends IssueSelection>(
    found: Issue[],
  ): Promise<(Issue & FixedIssue)[]> =>
    namesChanges ? withFixes(context, found, changeAdjustments(context).excluded) : found

  const rankings = rankForReport(context)
  const issues = await withIssues(
    selectHits(
      rankings.issues,
      settings.reportIssues,
      adjustmentsFor(context, 'issue', index.issues, ({ id }) => id !== subject.id),
    ),
  )
    .then(withEndings)
    .then(withAnyFixes)
  const fileRanking = rankRelatedFiles(context)
  const files = selectHits(
    fileRanking,
    settings.reportFiles,
    adjustmentsFor(context, 'file', context.files),
  )
  const changeRanking = namesChanges ? rankRelatedChanges(context) : []
  const changes = await withChanges(
    context,
    namesChanges ? selectChanges(context, changeRanking, settings.reportChanges) : [],
  )
  const listedChanges = withoutFixes(changes, issues)
  const chosenIssues = issues.filter(isChosen)
  const chosenFiles = files.filter(isChosen)
  const chosenChanges = listedChanges.filter(isChosen)

  return {
    markdown: renderReport(
      {
        issues: chosenIssues.map(({ issue, fix }) => ({
          ...issue,
          fix,
          link: issue.url && context.textRules?.linkTo(issue.url),
        })),
        files: chosenFiles.map((file) => reportFile(context, file)),
        changes: chosenChanges.map(({ change }) => change),
      },
      settings.keywordsPerFile,
    ),
    async fullReport() {
      const allIssues = await withIssues(withAllRelevant<Candidate>(issues, rankings.issues)).then(
        withAnyFixes,
      )
      const allChanges = await withChanges(context, withAllRelevant(changes, changeRanking))
      return renderReport(
        {
          issues: allIssues.map(({ issue, fix }) => ({ ...issue, fix })),
          files: withAllRelevant(files, fileRanking).map((file) => reportFile(context, file)),
          changes: withoutFixes(allChanges, allIssues).map(({ change }) => change),
        },
        Infinity,
      )
    },
    json: {
      workItemId: subject.key,
      found: chosenIssues.length + chosenFiles.length + chosenChanges.length > 0,
      addedIds: chosenIssues.map(({ issue }) => issue.key),
      endings: Object.fromEntries(chosenIssues.map(({ issue, ending }) => [issue.key, ending])),
      ...(ranker === 'default' && {
        fixes: Object.fromEntries(
          chosenIssues.flatMap(({ issue, fix }) => (fix ? [[issue.key, fixAsJson(fix)]] : [])),
        ),
        changes: changes.filter(isChosen).map(({ change }) => change),
      }),
      keywords: rankings.keywords,
      relatedItemCount: chosenIssues.length,
      repoMatchCount: chosenFiles.length,
    },
    groups: [
      groupOf(context, 'Issues', 'issues', viewsOf(chosenIssues)),
      groupOf(context, 'Repository files', 'files', viewsOf(chosenFiles)),
      ...(namesChanges ? [groupOf(context, 'Changes', 'changes', viewsOf(chosenChanges))] : []),
    ],
    fixes: fixViews(context, issues, listedChanges),
    alreadyLinked: viewsOf(
      (await withIssues(rankings.linked).then(withEndings)).filter(
        ({ issue }) => !issues.some((other) => other.issue.key === issue.key),
      ),
    ),
    leftOut: viewsOf([...issues, ...files, ...listedChanges].filter((each) => !isChosen(each))),
    entries: [],
    pastWork: namedWork(issues, listedChanges),
  }
}

function viewsOf(selections: Selection[]): HitView[] {
  return selections.map((selection) => viewOf(selection))
}

function reportFile({ ranker }: OutputContext, { hit }: Selection): ReportFile {
  const explanation = hit.explain()
  const matched = matchedWords(explanation)
  if (ranker === 'classic') return { path: hit.item.key, keywords: matched.sort() }
  const keywords = matched.filter((word) => !/^\d{1,2}$/.test(word))
  // In a long issue, its name may not be among the words that were weighed.
  if (keywords.length === 0 && hit.score > 0) keywords.push(hit.item.key.split('/').at(-1)!)
  const signals = explanation.signals
    .filter(({ value }) => value >= LEAST_REASON_SHARE * hit.score)
    .sort((a, b) => b.value - a.value)
  return { path: hit.item.key, keywords, reasons: signals.map(({ reason }) => reason) }
}

/** The chosen hits, then every other relevant one that nobody excluded. */
function withAllRelevant<Item extends Candidate>(
  selections: Selection<Item>[],
  ranking: Ranking<Item>,
): Selection<Item>[] {
  const settled = selections.filter((selection) => isChosen(selection) || selection.isExcluded)
  const others: Hit<Item>[] = []
  for (const hit of ranking) {
    if (hit.isPastHope) break
    const isSettled = settled.some((selection) => selection.hit.item.id === hit.item.id)
    if (hit.shortfall === null && !isSettled) others.push(hit)
  }
  return [...selections.filter(isChosen), ...others.map((hit) => ({ hit, leftOutBecause: null }))]
}
