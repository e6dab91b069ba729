import { oneLine } from '@/lib/core/wording'
import type { EntryKind } from '@/lib/entries/entry-model'
import { conductorKeywords, rankLikeConductor } from '@/lib/ranking/classic/conductor-rule'
import type { EntryCandidate, IssueCandidate, Ranking } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { fitBrief } from './brief-budget'
import { lineOf, recommendationsOf, type BriefItem } from './brief-text'
import type { HitView, Output, OutputContext } from './output'
import { groupOf, isChosen, selectHits, viewOf, withEntries, withIssues } from './select-hits'

const PER_GROUP = 3
const ERROR_KINDS: EntryKind[] = ['error', 'anti-pattern']

/** The default ranker's score, or the classic one's share of keywords, for high and for medium. */
const CUT_OFFS = { default: { high: 0.35, medium: 0.2 }, classic: { high: 0.5, medium: 0.25 } }

type Relevance = 'high' | 'medium' | 'low'

interface BriefJson {
  patterns_found: {
    name: string
    category: string
    relevance: Relevance
    summary: string
    code_snippet: string
    entry_id: string
  }[]
  errors_to_watch: { id: string; pattern: string; prevention: string; entry_id: string }[]
  similar_tracks: { track_id: string; relevance: Relevance; title: string; plan: string | null }[]
  recommendations: string[]
  markdown: string
  tokens: number
  omitted: { id: string; title: string; reason: string }[]
}

interface Rankings {
  patterns: Ranking<EntryCandidate>
  errors: Ranking<EntryCandidate>
  similar: Ranking<IssueCandidate>
  /** For the classic ranker, which shows its scores out of this. */
  keywordCount: number | null
}

export async function buildBrief(context: OutputContext): Promise<Output<BriefJson>> {
  const { subject, settings, ranker } = context
  const { keywordCount, ...rankings } = rank(context)
  const [patterns, errors, similar] = await Promise.all([
    withEntries(selectHits(rankings.patterns, PER_GROUP)),
    withEntries(selectHits(rankings.errors, PER_GROUP)),
    withIssues(selectHits(rankings.similar, PER_GROUP)),
  ])
  const candidates = [
    ...patterns.map((selection): BriefItem => ({
      ...selection,
      group: 'patterns',
      detail: 'full',
    })),
    ...errors.map((selection): BriefItem => ({ ...selection, group: 'errors', detail: 'full' })),
    ...similar.map((selection): BriefItem => ({ ...selection, group: 'similar', detail: 'full' })),
  ]

  const budget = settings.briefTokens
  const { items, dropped, markdown, tokens } = await fitBrief(
    { issueKey: subject.key, keywordCount, items: candidates.filter(isChosen) },
    budget,
  )
  const leftOut = [
    ...dropped.map((item) => ({ ...item, leftOutBecause: `Over the budget of ${budget} tokens` })),
    ...candidates.filter((item) => !isChosen(item)),
  ]
  const relevanceOf = ({ hit }: BriefItem): Relevance => {
    const strength = hit.score / (keywordCount ?? 1)
    const { high, medium } = CUT_OFFS[ranker]
    return strength >= high ? 'high' : strength >= medium ? 'medium' : 'low'
  }
  const viewsOf = (group: BriefItem['group']): HitView[] =>
    items
      .filter((item) => item.group === group)
      .map((item) => viewOf(item, item.detail === 'full' ? null : 'Shortened to fit the budget'))

  return {
    markdown,
    json: {
      ...itemsAsJson(items, relevanceOf),
      recommendations: recommendationsOf(items, oneLine),
      markdown,
      tokens,
      omitted: leftOut
        .filter(({ hit }) => hit.shortfall === null)
        .map((item) => ({
          id: item.hit.item.key,
          title: item.group === 'similar' ? item.issue.title : item.entry.title,
          reason: item.leftOutBecause ?? '',
        })),
    },
    groups: [
      groupOf(context, 'Patterns to apply', 'entries', viewsOf('patterns')),
      groupOf(context, 'Errors to avoid', 'entries', viewsOf('errors')),
      groupOf(context, 'Similar earlier work', 'issues', viewsOf('similar')),
    ],
    leftOut: leftOut.map((item) => viewOf(item)),
    tokens: { used: tokens, budget },
    entries: items.flatMap((item) =>
      item.group === 'similar' ? [] : [{ id: item.entry.id, version: item.entry.version }],
    ),
  }
}

function rank({ index, subject, ranker }: OutputContext): Rankings {
  const isError = (entry: EntryCandidate): boolean =>
    entry.isServed && ERROR_KINDS.includes(entry.kind)
  const isPattern = (entry: EntryCandidate): boolean => entry.isServed && !isError(entry)
  // Tracks often carry a day and no time, so work from the same moment counts as earlier.
  const isEarlier = (issue: IssueCandidate): boolean =>
    issue.id !== subject.id && issue.createdAt <= subject.createdAt

  if (ranker === 'default') {
    return {
      patterns: rankEntries(index.entries, subject, isPattern),
      errors: rankEntries(index.entries, subject, isError),
      similar: rankIssues(index.issues, subject, isEarlier),
      keywordCount: null,
    }
  }
  const keywords = conductorKeywords(subject)
  return {
    patterns: rankLikeConductor(index.entries, keywords, {
      tagsAre: 'keywords',
      accept: isPattern,
    }),
    errors: rankLikeConductor(index.entries, keywords, { tagsAre: 'keywords', accept: isError }),
    similar: rankLikeConductor(index.issues, keywords, { tagsAre: 'labels', accept: isEarlier }),
    keywordCount: keywords.length,
  }
}

function itemsAsJson(
  items: BriefItem[],
  relevanceOf: (item: BriefItem) => Relevance,
): Pick<BriefJson, 'patterns_found' | 'errors_to_watch' | 'similar_tracks'> {
  const json: ReturnType<typeof itemsAsJson> = {
    patterns_found: [],
    errors_to_watch: [],
    similar_tracks: [],
  }
  for (const item of items) {
    const relevance = relevanceOf(item)
    if (item.group === 'similar') {
      const { key, title, planPath } = item.issue
      json.similar_tracks.push({ track_id: key, relevance, title, plan: planPath })
      continue
    }
    const { key, title, category, snippet, signature, sourceFormat, sourceId } = item.entry
    const line = lineOf(item.entry, 'full')
    if (item.group === 'patterns') {
      json.patterns_found.push({
        name: title,
        category,
        relevance,
        summary: line,
        code_snippet: snippet,
        entry_id: key,
      })
    } else {
      // Conductor's agents know an error by its id in errors.json.
      const id = (sourceFormat === 'conductor' && sourceId) || key
      json.errors_to_watch.push({
        id,
        pattern: signature || title,
        prevention: line,
        entry_id: key,
      })
    }
  }
  return json
}
