import { lengthOf, plainQuote, quoteAsText, quoteOf, type Quote } from './quote'
import { isOneLine, type Passage, type Scored } from './score-passages'
import { announces, governs, instructs, onlyIntroduces, repeats, standsAlone } from './wording'

const MOST_ITEMS = 8
/** A word or two, such as a file's name, means nothing away from its list. */
const LEAST_LENGTH = 18
/** Away from its neighbours, a shorter statement is a scrap, unless it is the fix. */
const LEAST_APART = 60
/** With more gaps, a quote is hard to follow. */
const MOST_STRETCHES = 3

export interface Room {
  /** In characters. */
  length: number
  hasCode?: boolean
}

/** A quote in the making. It takes each passage with what that needs to be understood, while there is room. */
export class Excerpt {
  private chosen: Passage[] = []
  private withCode: Passage | undefined
  private readonly fits: Map<Passage, number>

  constructor(
    private readonly all: Passage[],
    ranked: Scored[],
    private readonly room: Room,
  ) {
    this.fits = new Map(ranked.map(({ passage, fit }) => [passage, fit]))
  }

  get quote(): Quote {
    return quoteOf(this.all, this.chosen, this.withCode)
  }

  /** Whether there was room for it. A short list comes with it, and the first item of a long one. */
  take(passage: Passage): boolean {
    if (!this.add(passage)) return false
    if (passage.isShortList) this.takeItemsOf(passage)
    else if (passage.items[0]?.isQuotable) this.add(passage.items[0])
    return true
  }

  /** As many as there is room for, of those that fit the issue best. */
  takeItemsOf({ items }: Passage): void {
    const best = items
      .filter((item) => this.fits.has(item))
      .sort((a, b) => this.fits.get(b)! - this.fits.get(a)!)
    for (const item of best.slice(0, MOST_ITEMS)) this.add(item)
  }

  /** The same, but it leaves a passage that adds nothing, or says little without code that does not fit. */
  takeFurther(passage: Passage): boolean {
    const isSaid = this.chosen.some(
      (other) => other === passage || (!other.items[0] && repeats(passage.terms(), other.terms())),
    )
    const stretches = this.stretchesOf([...this.chosen, passage])
    const isApart = stretches > this.stretchesOf(this.chosen)
    const isFix =
      passage.role === 'advice' && (passage.block.type !== 'item' || passage.place === 0)
    const isShort = passage.whole.length < (isApart && !isFix ? LEAST_APART : LEAST_LENGTH)
    const isScrap = isShort && !passage.code && !instructs(passage.text)
    if (isSaid || isScrap || (isApart && stretches > MOST_STRETCHES)) return false
    const isBareHeading = passage.block.type === 'code' && isShort
    const needsCode =
      isBareHeading || (onlyIntroduces(passage.text) && !passage.items[0] && !isOneLine(passage))
    return needsCode ? this.takeCodeOf(passage) : this.take(passage)
  }

  /** A quote shows one example at most. */
  takeCodeOf(passage: Passage): boolean {
    const isInline = isOneLine(passage) && announces(passage.text)
    const canShow = this.room.hasCode && !this.withCode && passage.code && !passage.leadIn
    return Boolean(canShow) && !isInline && this.add(passage, passage)
  }

  /** Such as "The command was changed to:", which can only be quoted with its code. */
  takeExampleAfter(passage: Passage): void {
    const next = this.all[this.all.indexOf(passage) + 1]
    if (next && !next.isQuotable && next.role === 'advice' && next.headings === passage.headings)
      this.takeCodeOf(next)
  }

  /** For a passage that is too long to take whole. */
  startOf(passage: Passage): Quote {
    return plainQuote(quoteAsText(quoteOf(this.all, this.needsOf(passage))), this.room.length)
  }

  private add(passage: Passage, withCode = this.withCode): boolean {
    const chosen = [...new Set([...this.chosen, ...this.needsOf(passage)])]
    if (lengthOf(quoteOf(this.all, chosen, withCode)) > this.room.length) return false
    this.chosen = chosen
    this.withCode = withCode
    return true
  }

  /** Passages that follow one another, or are of one list, are one stretch. */
  private stretchesOf(passages: Passage[]): number {
    const opens = (passage: Passage): boolean => {
      const before = this.all[this.all.indexOf(passage) - 1]
      const follows = before?.headings === passage.headings && passages.includes(before)
      return !follows && !passages.includes(passage.leadIn!)
    }
    return passages.filter(opens).length
  }

  private needsOf(passage: Passage): Passage[] {
    const { leadIn, text, items } = passage
    const firstItem = standsAlone(text) ? undefined : items[0]
    return [leadIn && governs(leadIn.text) ? leadIn : undefined, passage, firstItem].filter(
      (needed) => needed !== undefined,
    )
  }
}
