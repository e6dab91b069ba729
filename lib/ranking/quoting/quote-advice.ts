import { sharedCache } from '@/lib/core/cache'
import { groupBy, sum } from '@/lib/core/lists'
import { shorten } from '@/lib/core/wording'
import type { ContentField, EntryContent } from '@/lib/model/entry'
import { adviceOf } from '@/lib/model/entry-gist'
import { analyse, isCommon } from '../analyse'
import { advicePassagesOf, type AdvicePassage } from './advice-passages'

/** A passage's score is the sum of these, each times a share from 0 to 1. */
const WEIGHTS = {
  advice: 1,
  prevention: 0.9,
  other: 0.5,
  reasons: 0.2,
  problem: -1,
  fitsIssue: 1,
  sectionFitsIssue: 0.3,
  fitsTitle: 0.3,
  opensSection: 0.5,
  namesCode: 0.2,
  instructs: 0.4,
  isScrap: -0.5,
}
/** A further passage is added if it scores within this of the best. */
const CLOSE_ENOUGH = 0.9
const MOST_PASSAGES = 3
const MOST_TRIED = 20
const SCRAP_LENGTH = 50
const MOST_TEXT = 40_000
const GAP = ' … '
const INSTRUCTION =
  /(?:^|[.:;] )(?:Always|Never|Do not|Don.t|Use|Prefer|Avoid|Add|Set|Keep|Check|Make|Call|Pass|Run|Treat|Replace|Ensure|Put|Move|Remove|Wrap|Validate)\b|\b(?:must|should|instead)\b/

type Quotable = Pick<EntryContent, 'title' | 'summary' | 'guidance' | 'body'> & {
  id: string
  derived: ContentField[]
}

type Terms = ReadonlySet<string>

interface Passage extends AdvicePassage {
  terms: Terms
  /** Of everything under its headings, where a rule's own symptoms often stand. */
  sectionTerms: Terms
}

/** By the text itself, so that nothing in it can be out of date. */
const passagesByText = sharedCache<Passage[]>('advice-passages', {
  maxSize: 2_000_000,
  sizeCalculation: (_passages, text) => text.length + 1,
})

export interface QuotedFor {
  title: string
  body: string
  /** By the entry's id, one of its `passagesFor` that a judge picked. Any other text is ignored. */
  pickedPassages?: ReadonlyMap<string, string>
}

/** Gives the part of an entry's advice that fits the issue, in its own words and at most so many characters. */
export function quoterFor(issue: QuotedFor): (entry: Quotable, length: number) => string {
  const terms = termsOf(`${issue.title}\n${issue.body}`)
  return (entry, length) => quote(entry, terms, length, issue.pickedPassages?.get(entry.id))
}

/** The passages that a quote is made from, best first. */
export function passagesFor(issue: QuotedFor, entry: Quotable): string[] {
  const isWritten = entry.guidance !== '' && !entry.derived.includes('guidance')
  const text = (isWritten ? entry.guidance : entry.body).slice(0, MOST_TEXT)
  const passages = passagesIn(text).filter(({ role }) => role !== 'aside')
  const scores = scoresOf(passages, termsOf(`${issue.title}\n${issue.body}`), termsOf(entry.title))
  return passages.toSorted((a, b) => scores.get(b)! - scores.get(a)!).map(({ text }) => text)
}

/** Guidance that someone wrote goes before the body, and as much of it is quoted as there is room for. */
function quote(entry: Quotable, issue: Terms, length: number, picked?: string): string {
  const isWritten = entry.guidance !== '' && !entry.derived.includes('guidance')
  const text = (isWritten ? entry.guidance : entry.body).slice(0, MOST_TEXT)
  const passages = passagesIn(text).filter(({ role }) => role !== 'aside')
  const hasSummary = entry.summary !== '' && !entry.derived.includes('summary')
  const hasAdvice = passages.some(({ role }) => role === 'advice' || role === 'prevention')
  // With nothing to choose from, or nothing marked as advice, the entry's usual line is the best.
  const isOneParagraph = passages.length < 2 && passages.every(({ headings }) => !headings[0])
  const isPlain = isOneParagraph || (hasSummary && !isWritten)
  const pick = passages.find((passage) => passage.text === picked)
  if (isPlain && !hasAdvice && !pick) return shorten(adviceOf(entry), length)

  const scores = scoresOf(passages, issue, termsOf(entry.title))
  if (pick) scores.set(pick, Math.max(...scores.values()) + CLOSE_ENOUGH)
  const [best, ...others] = passages.toSorted((a, b) => scores.get(b)! - scores.get(a)!)
  const chosen = [best!]
  for (const passage of others.slice(0, MOST_TRIED)) {
    const isClose = scores.get(passage)! >= scores.get(best!)! - CLOSE_ENOUGH
    if (!isWritten && (!isClose || chosen.length === MOST_PASSAGES)) break
    const fits = joined(passages, [...chosen, passage]).length <= length
    if (fits && !chosen.some((other) => overlaps(other, passage))) chosen.push(passage)
  }
  return shorten(joined(passages, chosen), length)
}

function passagesIn(text: string): Passage[] {
  const known = passagesByText.get(text)
  if (known) return known
  const sections = new Map<string[], Set<string>>()
  const passages = advicePassagesOf(text).map((passage) => {
    const { headings } = passage
    const terms = termsOf(passage.text)
    const sectionTerms = sections.get(headings) ?? termsOf(headings.join('\n'))
    for (const term of terms) sectionTerms.add(term)
    sections.set(headings, sectionTerms)
    return { ...passage, terms, sectionTerms }
  })
  passagesByText.set(text, passages)
  return passages
}

function scoresOf(passages: Passage[], issue: Terms, title: Terms): Map<Passage, number> {
  const fitsIssue = fitsOf(
    passages.map(({ terms }) => terms),
    issue,
  )
  const sectionFitsIssue = fitsOf(
    passages.map(({ sectionTerms }) => sectionTerms),
    issue,
  )
  const fitsTitle = fitsOf(
    passages.map(({ terms }) => terms),
    title,
  )
  return new Map(
    passages.map((passage) => {
      const { text, role, place, terms, sectionTerms } = passage
      const score =
        WEIGHTS[role as Exclude<Passage['role'], 'aside'>] +
        WEIGHTS.fitsIssue * fitsIssue(terms) +
        WEIGHTS.sectionFitsIssue * sectionFitsIssue(sectionTerms) +
        WEIGHTS.fitsTitle * fitsTitle(terms) +
        WEIGHTS.opensSection / (1 + place) +
        WEIGHTS.namesCode * Number(text.includes('`')) +
        WEIGHTS.instructs * Number(INSTRUCTION.test(text)) +
        WEIGHTS.isScrap * Number(text.length < SCRAP_LENGTH)
      return [passage, score]
    }),
  )
}

/** How well each part fits the wanted words, where the best is 1. A word that few parts have counts most. */
function fitsOf(allParts: Terms[], wanted: Terms): (part: Terms) => number {
  const parts = [...new Set(allParts)]
  const fits = new Map(parts.map((part) => [part, 0]))
  const shared = parts.flatMap((part) =>
    [...part].filter((term) => wanted.has(term)).map((term) => ({ term, part })),
  )
  for (const holders of groupBy(shared, ({ term }) => term).values()) {
    const rarity = Math.log(1 + parts.length / holders.length)
    for (const { part } of holders) fits.set(part, fits.get(part)! + rarity)
  }
  const best = Math.max(1, ...fits.values())
  return (part) => fits.get(part)! / best
}

/** In the order of the text, with a mark wherever some of it is left out. */
function joined(all: Passage[], chosen: Passage[]): string {
  const places = chosen.map((passage) => all.indexOf(passage)).sort((a, b) => a - b)
  return places
    .map((place, at) => {
      const { text, headings } = all[place]!
      if (at === 0) return text
      const before = all[places[at - 1]!]!
      if (before !== all[place - 1] || before.headings !== headings) return GAP + text
      return `${/[.!?。]$/.test(before.text) ? '' : ';'} ${text}`
    })
    .join('')
}

/** A short list is also a part of the passage that announces it. */
function overlaps(one: Passage, other: Passage): boolean {
  const shared = sum([...one.terms].map((term) => Number(other.terms.has(term))))
  return shared > 0 && shared === Math.min(one.terms.size, other.terms.size)
}

function termsOf(text: string): Set<string> {
  return new Set(analyse(text).flatMap(({ term }) => (isCommon(term) ? [] : term)))
}
