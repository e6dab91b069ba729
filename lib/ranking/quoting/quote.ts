// A quote as the parts that it is shown in, and how chosen passages become one.
import { sentencesOf } from '@/lib/markdown/prose'
import type { Code } from './advice-passages'
import { isOneLine, type Passage } from './score-passages'
import {
  announces,
  asSentence,
  counts,
  cutAtSentence,
  forbids,
  governs,
  standsAlone,
  onlyIntroduces,
  repeats,
  termsOf,
} from './wording'

const GAP = '… '
/** A caption is left out if its passage has this share of its words. */
const CAPTION_SAID = 0.7

export type QuotePart =
  { type: 'prose'; text: string } | { type: 'list'; items: string[] } | ({ type: 'code' } & Code)

/** It opens with prose, unless it is empty. */
export type Quote = QuotePart[]

export function plainQuote(text: string, length: number): Quote {
  return text ? [{ type: 'prose', text: cutAtSentence(text, length) }] : []
}

/** On one line, without its example. */
export function quoteAsText(quote: Quote): string {
  return withoutCode(quote)
    .map((part) => (part.type === 'list' ? listAsText(part.items) : part.text))
    .join(' ')
}

export function withoutCode(quote: Quote): Quote {
  const parts: Quote = []
  for (const part of quote) {
    const last = parts.at(-1)
    if (last?.type !== 'prose' || part.type === 'list') parts.push({ ...part })
    else last.text = part.type === 'code' ? finished(last.text) : `${last.text} ${part.text}`.trim()
  }
  return parts.filter((part) => part.type !== 'prose' || part.text !== '')
}

/** Without a last sentence that is nothing without its example. */
function finished(text: string): string {
  const sentences = sentencesOf(text)
  return standsAlone(sentences.at(-1) ?? '') ? asSentence(text) : sentences.slice(0, -1).join(' ')
}

export function codeIn(quote: Quote): string {
  return quote.find((part) => part.type === 'code')?.text ?? ''
}

export function lengthOf(quote: Quote): number {
  return quoteAsText(quote).length + codeIn(quote).length
}

/** In the order of the text, with a mark wherever some of it is left out. */
export function quoteOf(all: Passage[], chosen: Passage[], withCode?: Passage): Quote {
  const isShortOfItems = ({ text, items }: Passage): boolean =>
    counts(text) && items.some((item) => !chosen.includes(item))
  const inOrder = chosen
    .filter((passage) => !isShortOfItems(passage))
    .sort((a, b) => all.indexOf(a) - all.indexOf(b))
  const quote: Quote = []
  for (const [at, passage] of inOrder.entries()) {
    if (inOrder.some(({ items }) => items.includes(passage))) continue
    const before = inOrder[at - 1]
    const items = passage.items.filter((item) => chosen.includes(item))
    const isNewSection = before?.headings !== passage.headings
    const follows = !before || (!isNewSection && before === all[all.indexOf(passage) - 1])
    const needsCaption = forbids(passage.caption)
      ? isNewSection || !follows
      : isNewSection && !repeats(termsOf(passage.caption), passage.terms(), CAPTION_SAID)
    const text = [
      follows ? '' : GAP,
      needsCaption && passage.caption ? `${passage.caption} ` : '',
      wordsOf(passage, items, passage === withCode),
    ].join('')
    const last = quote.at(-1)
    if (last?.type === 'prose') last.text += ` ${text}`
    else quote.push({ type: 'prose', text })
    if (items.length > 1) quote.push({ type: 'list', items: listOf(passage, items) })
    if (passage === withCode) quote.push({ type: 'code', ...passage.code! })
  }
  return quote
}

function listOf(leadIn: Passage, items: Passage[]): string[] {
  const isWhole = items.length === leadIn.items.length
  return items.map((item) => (isWhole || item !== items.at(-1) ? alone(item) : `${alone(item)} …`))
}

function wordsOf(passage: Passage, items: Passage[], hasCode: boolean): string {
  const leadIn = passage.text.replace(/(?<=because)[,;]?$|\.$/, ':')
  if (items.length > 1 || (hasCode && announces(passage.text))) return leadIn
  if (!items[0]) return alone(passage)
  // One item of several would pass for all that the sentence had to announce.
  const isApart = passage.items.length > 1 && standsAlone(passage.text) && !governs(passage.text)
  return isApart ? `${alone(passage)} ${GAP}${alone(items[0])}` : `${leadIn} ${alone(items[0])}`
}

/** Without the list or the example that it may announce, unless that is one line of code. */
function alone(passage: Passage): string {
  const { text, code } = passage
  const isFinishedByCode = announces(text) && isOneLine(passage)
  return isFinishedByCode ? `${text} \`${code!.text.trim()}\`.` : asSentence(withoutLeadIn(text))
}

/** A few words that only introduce an example go with it, if something has been said before them. */
function withoutLeadIn(text: string): string {
  const sentences = sentencesOf(text)
  return sentences.length > 1 && onlyIntroduces(sentences.at(-1)!)
    ? sentences.slice(0, -1).join(' ')
    : text
}

/** Short items share a sentence. Longer ones are numbered, or one would run into the next. */
function listAsText(items: string[]): string {
  const bare = items.map((item) => item.replace(/\.(?=( …)?$)/, ''))
  return bare.some((item) => /[.:;] /.test(item))
    ? items.map((item, at) => `(${at + 1}) ${item}`).join(' ')
    : asSentence(bare.join('; '))
}
