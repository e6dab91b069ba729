import { unique } from '@/lib/core/lists'
import { analyse, isCommon } from '@/lib/ranking/analyse'
import {
  rankFilesLikeWorklog,
  rankIssuesLikeWorklog,
  worklogKeywords,
} from '@/lib/ranking/classic/worklog-rule'
import { matchedWords } from '@/lib/ranking/explanation'
import type { FileCandidate, Hit, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankFiles } from '@/lib/ranking/rank-files'
import { rankIssues } from '@/lib/ranking/rank-issues'
import type { Output, OutputContext, Subject } from './output'
import { renderReport, type ReportFile } from './related-work-text'
import { groupOf, isChosen, selectHits, viewOf, withIssues, type Selection } from './select-hits'

interface RelatedWorkJson {
  workItemId: string
  found: boolean
  addedIds: string[]
  keywords: string[]
  relatedItemCount: number
  repoMatchCount: number
}

interface Rankings {
  keywords: string[]
  issues: Ranking<IssueCandidate>
  files: Ranking<FileCandidate>
  linked: Selection[]
}

const MAX_SIBLINGS = 10

export async function buildRelatedWork(context: OutputContext): Promise<Output<RelatedWorkJson>> {
  const { subject, settings, ranker } = context
  const rankings = ranker === 'classic' ? classicRankings(context) : defaultRankings(context)
  const issues = await withIssues(selectHits(rankings.issues, settings.reportIssues))
  const files = selectHits(rankings.files, settings.reportFiles)
  const [chosenIssues, chosenFiles] = [issues.filter(isChosen), files.filter(isChosen)]

  const reportFile = ({ hit }: Selection): ReportFile => {
    const keywords = matchedWords(hit.explain())
    return { path: hit.item.key, keywords: ranker === 'classic' ? keywords.sort() : keywords }
  }

  return {
    markdown: renderReport(
      chosenIssues.map(({ issue }) => issue),
      chosenFiles.map(reportFile),
      settings.keywordsPerFile,
    ),
    async fullReport() {
      const allIssues = await withIssues(allRelevant(rankings.issues))
      const allFiles = allRelevant(rankings.files).map(reportFile)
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
    alreadyLinked: (await withIssues(rankings.linked)).map((selection) => viewOf(selection)),
    leftOut: [...issues, ...files]
      .filter((selection) => !isChosen(selection))
      .map((selection) => viewOf(selection)),
    entries: [],
  }
}

function defaultRankings({ index, files, subject }: OutputContext): Rankings {
  const relations = new Map<string, string>()
  for (const issue of index.issues.items()) {
    const relation = issue.id !== subject.id && relationOf(issue, subject)
    if (relation) relations.set(issue.id, relation)
  }
  const scored = [...rankIssues(index.issues, subject, ({ id }) => relations.has(id))]
  // A linked issue is shown even if it shares no word.
  const unscored = [...relations.keys()]
    .filter((id) => !scored.some(({ item }) => item.id === id))
    .map((id) => withoutScore(index.issues.get(id)!))
  const linked = [...scored, ...unscored].map((hit) => ({
    hit,
    leftOutBecause: relations.get(hit.item.id)!,
  }))
  const isSibling = ({ leftOutBecause }: Selection): boolean => leftOutBecause === 'Sibling'

  const words = analyse(`${subject.title}\n${subject.body}`).filter(({ term }) => !isCommon(term))
  return {
    keywords: unique(words.map(({ word }) => word.toLowerCase())),
    issues: rankIssues(index.issues, subject, ({ id }) => id !== subject.id && !relations.has(id)),
    files: rankFiles(files, subject),
    // An epic can have hundreds of children; the closest siblings stand for the rest.
    linked: [
      ...linked.filter((link) => !isSibling(link)),
      ...linked.filter(isSibling).slice(0, MAX_SIBLINGS),
    ],
  }
}

function classicRankings({ index, files, subject }: OutputContext): Rankings {
  const keywords = worklogKeywords(subject)
  return {
    keywords,
    issues: rankIssuesLikeWorklog(index, keywords, ({ id }) => id !== subject.id),
    files: rankFilesLikeWorklog(files, keywords),
    linked: [],
  }
}

function relationOf(issue: IssueCandidate, subject: Subject): string | null {
  if (issue.key === subject.parentKey) return 'Parent'
  if (issue.parentKey === subject.key) return 'Child'
  if (subject.dependencies.includes(issue.key)) return 'This issue needs it'
  if (issue.dependencies.includes(subject.key)) return 'It needs this issue'
  return issue.parentKey !== null && issue.parentKey === subject.parentKey ? 'Sibling' : null
}

function withoutScore(item: IssueCandidate): Hit<IssueCandidate> {
  return { item, score: 0, shortfall: null, explain: () => ({ score: 0, parts: [], factors: [] }) }
}

function allRelevant(ranking: Ranking<IssueCandidate | FileCandidate>): Selection[] {
  return [...ranking]
    .filter(({ shortfall }) => shortfall === null)
    .map((hit) => ({ hit, leftOutBecause: null }))
}
