import { sentencesOf } from '@/lib/markdown/prose'
import type { ContentField, EntryContent } from '@/lib/model/entry'
import { choosePassages } from './choose-passages'
import { quoteAsText, type Quote } from './quote'
import { isAdvice } from './roles'
import { passagesIn, scorePassages, withFirst, type Passage, type Scored } from './score-passages'
import { quoteOfLine, usualLineOf } from './usual-line'
import { instructs, leansBack, repeats, standsAlone, termsOf, type Terms } from './wording'

/** A longer quote may take more passages: one for each so many characters. */
const LENGTH_PER_PASSAGE = 200
/** Shorter quotes have no room for an example. */
const LENGTH_FOR_CODE = 500
const PRECAUTION_FIT = 0.5
const PRECAUTION_LENGTH = 300
/** With this share of its words in one sentence of the quote, a precaution has been said. */
const REPEATED_SHARE = 0.75
/** With fewer words, such as "Work on the core", a case tells nothing unless the issue has one of them. */
const SITUATION_TERMS = 4
/** By how much a picked passage leads, so that only the closest others join it. */
const PICKED_SCORE = 0.5

export type Quotable = Pick<EntryContent, 'title' | 'summary' | 'guidance' | 'body'> & {
  id: string
  derived: ContentField[]
}

export interface QuotedFor {
  title: string
  body: string
  /** By the entry's id, one of its `passagesFor` that a judge picked. Any other text is ignored. */
  pickedPassages?: ReadonlyMap<string, string>
}

/** The part of an entry's advice that fits the issue, in its own words and at most so many characters. */
type Quoter = (entry: Quotable, length: number) => Quote

export function quoterFor(issue: QuotedFor): Quoter {
  const terms = termsOfIssue(issue)
  return (entry, length) => quote(entry, terms, length, issue.pickedPassages?.get(entry.id))
}

/** The passages that a quote is made from, best first. */
export function passagesFor(issue: QuotedFor, entry: Quotable): string[] {
  const { passages } = sourceOf(entry)
  return scorePassages(passages, termsOfIssue(issue)).map(({ passage }) => passage.whole)
}

/** What the entry says to do or check so that it does not happen again, if the quote leaves that out. */
export function precautionFor(issue: QuotedFor, entry: Quotable, quoted: string): string {
  const all = passagesIn(entry.body)
  const said = sentencesOf(quoted).map(termsOf)
  const isAboutOneThing = all.every(({ rule }) => rule === '')
  const ranked = scorePassages(all, termsOfIssue(issue)).filter(
    ({ passage, fit }) =>
      passage.role === 'prevention' &&
      passage.items.length === 0 &&
      (fit >= PRECAUTION_FIT || (isAboutOneThing && passage.place <= 1)) &&
      instructs(passage.text) &&
      passage.text.length <= LENGTH_PER_PASSAGE &&
      !quoted.includes(passage.text.replace(/\W+$/, '')) &&
      !said.some((sentence) => repeats(passage.terms(), sentence, REPEATED_SHARE)),
  )
  return quoteAsText(choosePassages(all, ranked, { length: PRECAUTION_LENGTH, most: 1 }))
}

/** The trouble that an entry was written for: the one sentence or symptom that is most like the issue. */
export function situationFor(
  issue: QuotedFor,
  entry: Quotable & Pick<EntryContent, 'appliesWhen'>,
): string {
  const terms = termsOfIssue(issue)
  const all = passagesIn(entry.body)
  const quotedRule = scorePassages(all, terms)[0]?.passage.rule
  const passages = entry.appliesWhen
    ? passagesIn(entry.appliesWhen)
    : all.filter(({ role, rule }) => role === 'problem' && (rule === '' || rule === quotedRule))
  const placeOf = ({ passage }: Scored): number => passages.indexOf(passage)
  const [best] = scorePassages(passages, terms)
    .filter(({ passage }) => standsAlone(passage.text) && !leansBack(passage.text))
    .filter(({ passage, fit }) => fit > 0 || passage.terms().size >= SITUATION_TERMS)
    .sort((a, b) => b.fit - a.fit || placeOf(a) - placeOf(b))
  return best?.passage.text.replace(/^(?:\p{L}+ )?(?:symptom|problem)s?: /iu, '') ?? ''
}

function quote(entry: Quotable, issue: Terms, length: number, picked?: string): Quote {
  const { passages, isWritten } = sourceOf(entry)
  const scored = scorePassages(passages, issue)
  const ranked = withFirst(scored, ({ whole }) => whole === picked, PICKED_SCORE)
  const hasSummary = entry.summary !== '' && !entry.derived.includes('summary')
  const hasAdvice = ranked.some(({ passage }) => isAdvice(passage) || passage.whole === picked)
  const isOneParagraph = passages.every(
    ({ block, headings }) => block === passages[0]!.block && !headings[0],
  )
  // With nothing to choose from, or nothing marked as advice, the entry's usual line is the best.
  const line = usualLineOf(isWritten || ranked.length === 0 ? entry : { ...entry, guidance: '' })
  const isPlain = (isOneParagraph && line.length <= length) || (hasSummary && !isWritten)
  const room = { length, hasCode: length >= LENGTH_FOR_CODE }
  if (ranked.length === 0 || (isPlain && !hasAdvice)) return quoteOfLine(line, passages, room)

  return choosePassages(passages, ranked, {
    ...room,
    most: isWritten ? Infinity : Math.max(2, Math.round(length / LENGTH_PER_PASSAGE)),
    isGenerous: isWritten,
  })
}

/** Guidance that someone wrote goes before the body, unless it says nothing. */
function sourceOf(entry: Quotable): { passages: Passage[]; isWritten: boolean } {
  const written = passagesIn(entry.derived.includes('guidance') ? '' : entry.guidance)
  const isWritten = written.some(({ isQuotable }) => isQuotable)
  return { passages: isWritten ? written : passagesIn(entry.body || entry.guidance), isWritten }
}

function termsOfIssue({ title, body }: QuotedFor): Terms {
  return termsOf(`${title}\n${body}`)
}
