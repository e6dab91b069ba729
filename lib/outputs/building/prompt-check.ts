import type { Entry } from '@/lib/db/records/entry'
import { inlineText } from '@/lib/markdown/escape'
import type { EntryKind } from '@/lib/model/entry'
import { adviceOf } from '@/lib/model/entry-gist'
import { comparisonIdOf } from '@/lib/outputs/opinions/comparison-id'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { adjustmentsFor } from './adjustments'
import { entryListOf } from './hit-views'
import { withEntries } from './load-hits'
import type { Output, OutputContext } from './output'
import { linkedId, placeOf, withQuotes, type Place } from './quoted-entries'
import { isChosen, selectHits } from './select-hits'

export const PROMPT_CHECK_LIMIT = 10

interface PromptCheckJson {
  /** Names this check, as the occasion for feedback on it. */
  comparisonId: string
  entries: (Place & {
    id: string
    title: string
    kind: EntryKind
    score: number
    /** That it helps, from 0 to 1. */
    chance: number | null
    guidance: string
    /** The part of its advice that fits the prompt. */
    quote: string
    validityScope: string
    provenance: object
  })[]
}

export type PromptCheck = Output<PromptCheckJson>

/** The entries that apply to a prompt or a draft. Rashomon leaves this to a model, so there is no classic rule. */
export async function buildPromptCheck(context: OutputContext): Promise<PromptCheck> {
  const { index, subject, libraryUrl } = context
  const adjustments = adjustmentsFor(context, 'entry', index.entries, ({ isServed }) => isServed)
  const selections = withQuotes(
    context,
    await withEntries(
      selectHits(rankEntries(index.entries, subject), PROMPT_CHECK_LIMIT, adjustments),
    ),
  )
  const chosen = selections.filter(isChosen)

  const items = chosen.map(({ entry, hit, quote }) => {
    const origin =
      entry.learnedFrom ??
      entry.source ??
      (entry.sourceIssue && `issue ${entry.sourceIssue}`) ??
      entry.sourceTrack
    const details = Object.entries({ 'Holds for': entry.validityScope, From: origin }).filter(
      ([, text]) => text,
    )
    const advice = quoteAsText(quote)
    return [
      `- **${inlineText(entry.title)}** (${linkedId(entry, libraryUrl)}, ${entry.kind}, score ${hit.score.toFixed(3)})${advice && ` — ${inlineText(advice)}`}\n`,
      ...details.map(([label, text]) => `  - ${label}: ${inlineText(text!)}\n`),
    ].join('')
  })
  return {
    markdown: items.join(''),
    json: {
      comparisonId: comparisonIdOf(subject),
      entries: chosen.map(({ entry, hit, quote }) => ({
        id: entry.key,
        title: entry.title,
        kind: entry.kind,
        score: hit.score,
        chance: hit.chance?.value ?? null,
        guidance: entry.guidance || adviceOf(entry),
        quote: quoteAsText(quote),
        ...placeOf(entry, libraryUrl),
        validityScope: entry.validityScope,
        provenance: provenanceOf(entry),
      })),
    },
    ...entryListOf({ ...context, ranker: 'default' }, 'Entries that apply', selections),
  }
}

function provenanceOf({
  learnedFrom,
  source,
  sourceIssue,
  sourceTrack,
  fingerprint,
  lastVerified,
  isChecked,
}: Entry): object {
  return {
    learnedFrom,
    source,
    sourceIssue,
    sourceTrack,
    fingerprint,
    lastVerified,
    checked: isChecked,
  }
}
