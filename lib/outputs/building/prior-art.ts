import { oneLine } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import { inlineText, lineText } from '@/lib/markdown/escape'
import { matchedWords } from '@/lib/ranking/explanation'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { adjustmentsFor } from './adjustments'
import { rankPriorArt } from './choose-ranking'
import { entryListOf } from './hit-views'
import { withEntries } from './load-hits'
import type { Output, OutputContext } from './output'
import {
  linkedId,
  placeOf,
  sourceNote,
  withQuotes,
  type Place,
  type QuotedEntry,
} from './quoted-entries'
import { isChosen, selectHits } from './select-hits'

export const PRIOR_ART_LIMIT = 5
/** In characters. */
const PRIOR_ART_QUOTE = 380

interface PriorArtJson {
  info: (Partial<Place> & {
    severity: 'info'
    category: 'PRIOR ART'
    message: string
    topic: string
    score: number
    quote?: string
  })[]
}

export async function buildPriorArt(context: OutputContext): Promise<Output<PriorArtJson>> {
  const { index, ranker, libraryUrl } = context
  // The classic form is Tiki's own, with nothing added.
  const isClassic = ranker === 'classic'
  const adjustments = adjustmentsFor(context, 'entry', index.entries, ({ isServed }) => isServed)
  const selections = withQuotes(
    context,
    await withEntries(selectHits(rankPriorArt(context), PRIOR_ART_LIMIT, adjustments)),
    PRIOR_ART_QUOTE,
  )
  const chosen = selections.filter(isChosen)

  const findings = chosen.map(
    (item) =>
      `- **[PRIOR ART]**: Related past work: ${citation(item.entry, inlineText)}${isClassic ? '' : adviceUnder(item, libraryUrl)}`,
  )
  const matches = chosen.map(({ entry, hit }) => {
    // The default ranker's score is a fraction, so this form counts the words behind it.
    const count = isClassic ? hit.score : matchedWords(hit.explain()).length
    return `- ${citation(entry, oneLine)} - ${count} matches`
  })

  return {
    markdown: listUnder('### Info', findings),
    plainText: listUnder('Knowledge context found:', matches),
    json: {
      info: chosen.map(({ entry, hit, quote }) => ({
        severity: 'info',
        category: 'PRIOR ART',
        message: `Related past work: ${citation(entry, oneLine)}`,
        topic: entry.key,
        score: hit.score,
        ...(!isClassic && { quote: quoteAsText(quote), ...placeOf(entry, libraryUrl) }),
      })),
    },
    ...entryListOf(context, 'Entries', selections),
  }
}

function citation(entry: Entry, asText: (text: string) => string): string {
  const origin = entry.sourceIssue ? ` from Issue #${asText(entry.sourceIssue)}` : ''
  return `"${asText(entry.title)}" (${entry.key})${origin}`
}

/** On a line of its own, since the finding's line is Tiki's. */
function adviceUnder({ entry, quote }: QuotedEntry, libraryUrl: string | null): string {
  const place = libraryUrl ? `(${linkedId(entry, libraryUrl)})` : sourceNote(entry, libraryUrl)
  const advice = `${lineText(quoteAsText(quote))} ${place}`.trim()
  return advice && `\n  > ${advice}`
}

function listUnder(heading: string, lines: string[]): string {
  return lines.length === 0 ? '' : `${[heading, ...lines].join('\n')}\n`
}
