import type { Ending } from '@/lib/issues/ending'
import { codeIn, quoteAsText } from '@/lib/ranking/quoting/quote'
import { fitBrief } from './brief-budget'
import { isEntry, isShortest, type BriefItem, type Relevance } from './brief-item'
import { briefItems, selectForBrief } from './brief-selection'
import { fixViews, hasChanges, namedWork } from './change-selection'
import type { DescribedChange } from './described-changes'
import { groupOf, viewOf } from './hit-views'
import { fixAsJson, type FixJson } from './issue-fixes'
import type { HitView, Output, OutputContext } from './output'
import { placeOf, type Place } from './quoted-entries'
import { recommendationsOf } from './recommendations'
import { isChosen } from './select-hits'

interface BriefJson {
  patterns_found: (Place & {
    name: string
    category: string
    relevance: Relevance
    summary: string
    code_snippet: string
    entry_id: string
  })[]
  errors_to_watch: (Place & {
    id: string
    pattern: string
    prevention: string
    relevance: Relevance
    entry_id: string
  })[]
  similar_tracks: {
    track_id: string
    relevance: Relevance
    title: string
    plan: string | null
    url: string | null
    ending: Ending
    fix?: FixJson
  }[]
  similar_change?: DescribedChange
  recommendations: string[]
  markdown: string
  tokens: number
  omitted: { id: string; title: string; reason: string }[]
}

export async function buildBrief(context: OutputContext): Promise<Output<BriefJson>> {
  const { subject, settings, libraryUrl } = context
  const selections = selectForBrief(context)
  const { keywordCount } = selections
  const candidates = await briefItems(context, selections)

  const budget = settings.briefTokens
  const { items, dropped, markdown, tokens } = await fitBrief(
    { issueKey: subject.key, keywordCount, libraryUrl, items: candidates.filter(isChosen) },
    budget,
    context.textRules?.suppressMentions,
  )
  const leftOut = [
    ...dropped
      .toReversed()
      .map((item) => ({ ...item, leftOutBecause: `Over the budget of ${budget} tokens` })),
    ...candidates.filter((item) => !isChosen(item)),
  ]
  const viewsOf = (group: BriefItem['group']): HitView[] =>
    items
      .filter((item) => item.group === group)
      .map((item) => viewOf(item, isShortest(item) ? 'Shortened to fit the budget' : undefined))

  const issues = items.filter((item) => item.group === 'similar')
  const changes = [...items, ...leftOut].filter((item) => item.group === 'change')

  return {
    markdown,
    json: {
      ...itemsAsJson(items, libraryUrl),
      recommendations: recommendationsOf(items),
      markdown,
      tokens,
      omitted: leftOut
        .filter(({ hit, isRuledOut }) => hit.shortfall === null && !isRuledOut)
        .map((item) => ({
          id: item.hit.item.key,
          title: titleOf(item),
          reason: item.leftOutBecause ?? '',
        })),
    },
    groups: [
      groupOf(context, 'Patterns to apply', 'entries', viewsOf('patterns')),
      groupOf(context, 'Errors to avoid', 'entries', viewsOf('errors')),
      groupOf(context, 'Similar earlier work', 'issues', viewsOf('similar'), true),
      ...(hasChanges(context)
        ? [groupOf(context, 'An earlier change', 'changes', viewsOf('change'), true)]
        : []),
    ],
    fixes: fixViews(context, issues, changes),
    leftOut: leftOut.map((item) => viewOf(item)),
    tokens: { used: tokens, budget },
    entries: items.filter(isEntry).map(({ entry: { id, version } }) => ({ id, version })),
    pastWork: namedWork(issues, changes),
  }
}

function titleOf(item: BriefItem): string {
  if (isEntry(item)) return item.entry.title
  return item.group === 'change' ? item.change.title : item.issue.title
}

function itemsAsJson(
  items: BriefItem[],
  libraryUrl: string | null,
): Pick<BriefJson, 'patterns_found' | 'errors_to_watch' | 'similar_tracks' | 'similar_change'> {
  const json: ReturnType<typeof itemsAsJson> = {
    patterns_found: [],
    errors_to_watch: [],
    similar_tracks: [],
  }
  for (const item of items) {
    const { relevance } = item
    if (item.group === 'change') {
      json.similar_change = item.change
      continue
    }
    if (item.group === 'similar') {
      const { key, title, planPath, url } = item.issue
      json.similar_tracks.push({
        track_id: key,
        relevance,
        title,
        plan: planPath,
        url,
        ending: item.ending,
        ...(item.fix && { fix: fixAsJson(item.fix) }),
      })
      continue
    }
    const { key, title, category, snippet, signature, sourceFormat, sourceId } = item.entry
    const line = quoteAsText(item.quote)
    const place = placeOf(item.entry, libraryUrl)
    if (item.group === 'patterns') {
      json.patterns_found.push({
        name: title,
        category,
        relevance,
        summary: line,
        code_snippet: snippet || codeIn(item.quote),
        entry_id: key,
        ...place,
      })
    } else {
      // Conductor's agents know an error by its id in errors.json.
      const id = (sourceFormat === 'conductor' && sourceId) || key
      json.errors_to_watch.push({
        id,
        pattern: signature || title,
        prevention: line,
        relevance,
        entry_id: key,
        ...place,
      })
    }
  }
  return json
}
