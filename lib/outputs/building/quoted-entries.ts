import type { Entry } from '@/lib/db/records/entry'
import { goneNamedIn } from '@/lib/knowledge/anchors/reliance'
import { codeBlock, codeSpan, inlineText, lineText } from '@/lib/markdown/escape'
import { findPaths } from '@/lib/markdown/prose'
import { driftNote } from '@/lib/model/anchor'
import { codeIn, quoteAsText, withoutCode, type Quote } from '@/lib/ranking/quoting/quote'
import { quoterFor } from '@/lib/ranking/quoting/quote-advice'
import { quotableOf } from '@/lib/search/quotable-of'
import type { EntrySelection } from './load-hits'
import type { OutputContext } from './output'
import { isChosen } from './select-hits'

/** In characters, where an output has no budget to say otherwise. */
export const QUOTE_LENGTH = 520

export interface QuotedEntry extends EntrySelection {
  quote: Quote
}

/** Where the whole entry can be read: its page if Cairn has an address, and the file that it came from. */
export interface Place {
  url: string | null
  path: string | null
}

export function quoterIn({
  subject,
  index,
  textRules,
}: OutputContext): (entry: Entry, length?: number) => Quote {
  const quoter = quoterFor(subject)
  return (entry, length = QUOTE_LENGTH) => {
    const quote = quoter(quotableOf(index, entry), length)
    // Keeping a tracker from reading "@name" as a mention would change the code.
    const spoilsCode = quote.some(
      (part) =>
        part.type === 'code' && textRules && textRules.suppressMentions(part.text) !== part.text,
    )
    const isOutdated = goneNamedIn(codeBlock(codeIn(quote)), entry.drift).length > 0
    return withNote(spoilsCode || isOutdated ? withoutCode(quote) : quote, driftNote(entry.drift))
  }
}

/** Leaves out an entry whose advice for this issue names what is gone, though its other advice holds. */
export function withoutOutdated(
  context: OutputContext,
  selections: EntrySelection[],
  length = QUOTE_LENGTH,
): EntrySelection[] {
  const quoter = quoterFor(context.subject)
  return selections.map((selection) => {
    const { entry } = selection
    if (entry.driftLevel !== 'drifted' || !isChosen(selection)) return selection
    const advice = quoteAsText(quoter(quotableOf(context.index, entry), length))
    const [gone] = goneNamedIn(advice, entry.drift)
    return gone
      ? {
          ...selection,
          leftOutBecause: `Its advice for this relies on ${gone.name}, which is gone`,
        }
      : selection
  })
}

function withNote(quote: Quote, note: string): Quote {
  if (!note) return quote
  const last = quote.at(-1)
  return last?.type === 'prose'
    ? [...quote.slice(0, -1), { type: 'prose', text: `${last.text} ${note}` }]
    : [...quote, { type: 'prose', text: note }]
}

export function withQuotes(
  context: OutputContext,
  selections: EntrySelection[],
  length?: number,
): QuotedEntry[] {
  const quote = quoterIn(context)
  return withoutOutdated(context, selections, length).map((selection) => ({
    ...selection,
    quote: quote(selection.entry, length),
  }))
}

export function placeOf({ key, source }: Entry, libraryUrl: string | null): Place {
  return {
    url: libraryUrl && `${libraryUrl}/${key}`,
    path: source && findPaths(source)[0] === source ? source : null,
  }
}

export function linkedId(entry: Entry, libraryUrl: string | null): string {
  const { url } = placeOf(entry, libraryUrl)
  return url ? `[${entry.key}](${url})` : entry.key
}

/** What stands in for a link when there is no address to give. */
export function sourceNote(entry: Entry, libraryUrl: string | null): string {
  const { url, path } = placeOf(entry, libraryUrl)
  return !url && path ? `(From ${codeSpan(path)})` : ''
}

/** For the end of a list item's line. Its lists and code stay inside that item. `after` is Markdown. */
export function quoteAsMarkdown(quote: Quote, indent: number, after = ''): string {
  const blocks = quote.map((part, at) => {
    if (part.type === 'list') return part.items.map((item) => `\n- ${lineText(item)}`).join('')
    if (part.type === 'code') return `\n${codeBlock(part.text, part.language)}`
    return at === 0 ? inlineText(part.text) : `${breakAfter(quote[at - 1])}${lineText(part.text)}`
  })
  const end = after && `${breakAfter(quote.at(-1))}${after}`
  // Markdown also ends a line at a lone "\r", and a line that is not indented would leave its fence.
  const lines = `${blocks.join('')}${end}`.split(/\r\n?|\n/)
  return lines.map((line, at) => (at > 0 && line ? ' '.repeat(indent) + line : line)).join('\n')
}

function breakAfter(part: Quote[number] | undefined): string {
  return part ? { prose: ' ', list: '\n\n', code: '\n' }[part.type] : ''
}
