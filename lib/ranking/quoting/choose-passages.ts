import { sum } from '@/lib/core/lists'
import { Excerpt, type Room } from './excerpt'
import type { Quote } from './quote'
import { isAdvice, isStatedFix } from './roles'
import type { Passage, Scored } from './score-passages'
import { announces, instructs } from './wording'

/** A further passage is added if it scores within this of the best. */
const CLOSE_ENOUGH = 1.2
/** Advice that shares no word with the issue has to come closer. */
const CLOSE_WITHOUT_FIT = 0.8
/** A second rule has to fit the issue nearly as well as the one that fits best. */
const SECOND_RULE_FIT = 0.85
/** A further passage has to fit the issue at least so well, as a share of how the best does. */
const LEAST_FIT = 0.3
/** A whole passage that scores within this of the best reads better than the start of the best. */
const NEARLY_AS_GOOD = 0.3
const THIN_LENGTH = 100
const MOST_TRIED = 20

interface Choice extends Room {
  /** How many passages may be taken on their own merit. Their lists come with them. */
  most: number
  /** Takes every passage that applies, however it scores. */
  isGenerous?: boolean
}

/** The best passage, and what else applies while there is room. */
export function choosePassages(all: Passage[], ranked: Scored[], choice: Choice): Quote {
  const { most, isGenerous } = choice
  const [top] = ranked
  if (!top) return []
  const excerpt = new Excerpt(all, ranked, choice)
  const tried = ranked.slice(0, MOST_TRIED)
  const best = tried.find(
    ({ passage, score }) => score >= top.score - NEARLY_AS_GOOD && excerpt.take(passage),
  )
  if (!best) return excerpt.startOf(top.passage)
  if (announces(best.passage.text)) excerpt.takeCodeOf(best.passage)

  // The passage that is most like the issue often gives the cause, and the next one the remedy.
  const nearest = tried.find(({ ruleFit }) => ruleFit === 1)?.passage
  const next = nearest && all[all.indexOf(nearest) + 1]
  if (next && most > 1 && carriesOn(next, nearest) && excerpt.take(nearest))
    excerpt.takeFurther(next)

  // A precaution is hard to follow for a reader who has not been told the fix.
  const openings = ranked.filter(({ passage }) => opensFix(passage))
  const fix = openings.slice(0, 1)
  for (const { passage } of openings)
    if (isStatedFix(passage) && passage.rule === '') excerpt.takeExampleAfter(passage)
  const close = tried.filter(({ score }) => isGenerous || score >= best.score - CLOSE_ENOUGH)
  const taken = [best]
  for (const other of [...fix, ...close]) {
    const isWanted = taken.length < most && applies(other, taken, isGenerous)
    if (isWanted && excerpt.takeFurther(other.passage)) taken.push(other)
  }
  for (const { passage } of taken) excerpt.takeItemsOf(passage)
  for (const { passage } of taken) excerpt.takeCodeOf(passage)
  return excerpt.quote
}

/** Whether a passage belongs beside those that are taken, and is not about another case. */
function applies(
  { passage, score, fit, ruleFit, ruleEvidence }: Scored,
  taken: Scored[],
  isGenerous = false,
): boolean {
  const { rule, block, role } = passage
  const [best] = taken as [Scored]
  if (role === 'problem' && !isGenerous) return false
  const isOtherRule = rule !== '' && taken.every((other) => other.passage.rule !== rule)
  const rules = new Set(taken.map((other) => other.passage.rule).filter(Boolean))
  const ruleApplies =
    rules.size > 0
      ? rules.size === 1 && Math.min(ruleFit, ruleEvidence) >= SECOND_RULE_FIT
      : ruleFit >= best.ruleFit
  // Under "Solution", a heading may name just a part of one fix, which is too little to go by.
  const isThin = sum(taken.map((other) => other.passage.whole.length)) < THIN_LENGTH
  const completesFix = isThin && passage.headings[0] !== rule && fit > 0 && role === 'advice'
  if (isOtherRule && !ruleApplies && !completesFix) return false
  if (fit >= LEAST_FIT * best.fit && (fit > 0 || isGenerous)) return true
  const isOtherCase = passage.caption !== '' && passage.headings !== best.passage.headings
  const isClose = score >= best.score - CLOSE_WITHOUT_FIT
  if (!isGenerous && isAdvice(passage) && isClose && !isOtherCase) return true
  if (taken.some((other) => other.passage.block === block)) return true
  // The steps of one fix belong together, where each rule of a list stands for itself.
  if (block.type === 'item') return isGenerous && /^\s*\d/.test(block.lines[0]!)
  return isGenerous || opensFix(passage)
}

function carriesOn(next: Passage, passage: Passage): boolean {
  const isProse = [next, passage].every(
    ({ block, role, headings }) =>
      block.type === 'paragraph' && role === 'advice' && headings === passage.headings,
  )
  return isProse && next.isQuotable && passage.rule !== '' && !instructs(passage.text)
}

function opensFix({ role, place }: Passage): boolean {
  return role === 'advice' && place === 0
}
