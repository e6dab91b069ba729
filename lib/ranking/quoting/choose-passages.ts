import { lengthOf, plainQuote, quoteAsText, quoteOf, type Quote } from './quote'
import { isAdvice } from './roles'
import { isOneLine, type Passage, type Scored } from './score-passages'
import { announces, governs, onlyIntroduces, standsAlone, type Terms } from './wording'

/** A further passage is added if it scores within this of the best. */
const CLOSE_ENOUGH = 1.2
/** Advice that shares no word with the issue has to come closer. */
const CLOSE_WITHOUT_FIT = 0.8
/** A second rule has to fit the issue nearly as well as the one that fits best. */
const SECOND_RULE_FIT = 0.85
/** A further passage has to fit the issue at least so well, as a share of how the best does. */
const LEAST_FIT = 0.3
const MOST_TRIED = 20
const MOST_ITEMS = 8

export interface Choice {
  /** In characters. */
  length: number
  /** How many passages may be taken on their own merit. Their lists come with them. */
  most: number
  /** Takes every passage that applies, however it scores. */
  isGenerous?: boolean
  hasCode?: boolean
}

/** The best passage, what it needs to be understood, and what else applies while there is room. */
export function choosePassages(all: Passage[], ranked: Scored[], choice: Choice): Quote {
  const { length, most, isGenerous, hasCode } = choice
  const [best, ...others] = ranked
  if (!best) return []
  const fits = new Map(ranked.map(({ passage, fit }) => [passage, fit]))
  const byFit = (items: Passage[]): Passage[] =>
    items.filter((item) => fits.has(item)).sort((a, b) => fits.get(b)! - fits.get(a)!)
  const needsOf = (passage: Passage): Passage[] => {
    const { leadIn, text, items } = passage
    const first = standsAlone(text) ? [] : [byFit(items)[0] ?? items[0] ?? []].flat()
    return [...(leadIn && governs(leadIn.text) ? [leadIn] : []), passage, ...first]
  }

  let chosen = needsOf(best.passage)
  if (lengthOf(quoteOf(all, chosen)) > length)
    return plainQuote(quoteAsText(quoteOf(all, chosen)), length)
  let withCode: Passage | undefined
  const add = (passage: Passage, coded = withCode): boolean => {
    const next = [...new Set([...chosen, ...needsOf(passage)])]
    if (lengthOf(quoteOf(all, next, coded)) > length) return false
    chosen = next
    withCode = coded
    return true
  }
  const addItemsOf = ({ items }: Passage): void => {
    for (const item of byFit(items).slice(0, MOST_ITEMS)) add(item)
  }
  const addCodeOf = (passage: Passage): void => {
    const isInline = isOneLine(passage) && announces(passage.text)
    const isListed = chosen.some(({ items }) => items.includes(passage))
    if (!hasCode || withCode || !passage.code || isInline || isListed) return
    if (lengthOf(quoteOf(all, chosen, passage)) <= length) withCode = passage
  }

  addItemsOf(best.passage)
  if (announces(best.passage.text)) addCodeOf(best.passage)
  const taken = [best]
  // A precaution is hard to follow for a reader who has not been told the fix.
  const fix = others.filter(({ passage }) => opensFix(passage)).slice(0, 1)
  const close = others.filter(({ score }) => isGenerous || score >= best.score - CLOSE_ENOUGH)
  for (const other of [...fix, ...close.slice(0, MOST_TRIED)]) {
    const { passage } = other
    if (taken.length === most) break
    const isSaid = chosen.some(({ terms }) => repeats(passage.terms(), terms()))
    if (isSaid || !applies(other, taken, isGenerous)) continue
    const needsCode =
      onlyIntroduces(passage.text) && passage.items.length === 0 && !isOneLine(passage)
    if (needsCode && (!hasCode || withCode || !passage.code)) continue
    if (!add(passage, needsCode ? passage : withCode)) continue
    taken.push(other)
    addItemsOf(passage)
  }
  for (const { passage } of taken) addCodeOf(passage)
  return quoteOf(all, chosen, withCode)
}

/** Whether a passage belongs beside those that are taken, and is not about another case. */
function applies(
  { passage, score, fit, ruleFit }: Scored,
  taken: Scored[],
  isGenerous = false,
): boolean {
  const { rule, block, role } = passage
  const [best] = taken as [Scored]
  if (role === 'problem' && !isGenerous) return false
  const isOtherRule = rule !== '' && taken.every((other) => other.passage.rule !== rule)
  const hasRule = taken.some((other) => other.passage.rule !== '')
  if (isOtherRule && ruleFit < (hasRule ? SECOND_RULE_FIT : best.ruleFit)) return false
  if (fit >= LEAST_FIT * best.fit && (fit > 0 || isGenerous)) return true
  if (!isGenerous && isAdvice(passage) && score >= best.score - CLOSE_WITHOUT_FIT) return true
  if (taken.some((other) => other.passage.block === block)) return true
  // The steps of one fix belong together, where each rule of a list stands for itself.
  if (block.type === 'item') return isGenerous && /^\s*\d/.test(block.lines[0]!)
  return isGenerous || opensFix(passage)
}

function opensFix({ role, place }: Passage): boolean {
  return role === 'advice' && place === 0
}

function repeats(terms: Terms, earlier: Terms): boolean {
  return [...terms].filter((term) => earlier.has(term)).length >= 0.8 * terms.size
}
