import type { Ending } from '@/lib/issues/ending'
import { codeIn, quoteAsText } from '@/lib/ranking/quoting/quote'
import { fitBrief } from './brief-budget'
import { isShortest, type BriefItem, type Relevance } from './brief-item'
import { briefItems, selectForBrief } from './brief-selection'
import { groupOf, viewOf } from './hit-views'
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
  }[]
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
          title: item.group === 'similar' ? item.issue.title : item.entry.title,
          reason: item.leftOutBecause ?? '',
        })),
    },
    groups: [
      groupOf(context, 'Patterns to apply', 'entries', viewsOf('patterns')),
      groupOf(context, 'Errors to avoid', 'entries', viewsOf('errors')),
      groupOf(context, 'Similar earlier work', 'issues', viewsOf('similar'), true),
    ],
    leftOut: leftOut.map((item) => viewOf(item)),
    tokens: { used: tokens, budget },
    entries: items.flatMap((item) =>
      item.group === 'similar' ? [] : [{ id: item.entry.id, version: item.entry.version }],
    ),
  }
}

function itemsAsJson(
  items: BriefItem[],
  libraryUrl: string | null,
): Pick<BriefJson, 'patterns_found' | 'errors_to_watch' | 'similar_tracks'> {
  const json: ReturnType<typeof itemsAsJson> = {
    patterns_found: [],
    errors_to_watch: [],
    similar_tracks: [],
  }
  for (const item of items) {
    const { relevance } = item
    if (item.group === 'similar') {
      const { key, title, planPath, url } = item.issue
      json.similar_tracks.push({
        track_id: key,
        relevance,
        title,
        plan: planPath,
        url,
        ending: item.ending,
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
