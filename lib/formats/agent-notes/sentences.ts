// Whether a sentence gives an order, and whether that is worth keeping.
import { oneLine } from '@/lib/core/wording'
import { isCommon, analyse } from '@/lib/ranking/analyse'
import { DEMANDS_ABROAD, FORBIDS_ABROAD, PLATITUDES, VERBS, VERBS_OR_NOUNS } from './vocabulary'

/** A `firm` order says must, always or never. A `plain` one is only in the imperative. */
export type Force = 'firm' | 'plain' | null

const CODE = /`[^`]*`/g
const CLAUSE_BREAK =
  /[;:] | [-–—]{1,2} |—|, (?=(?:and |but |so )?(?:never|always|do not|don't) )| and (?=never|always|do not)/i
const CONDITION =
  /^(?:when(?:ever)?|if|for|before|after|while|where|in|on|to|unless|once|inside|during)\b[^,]{2,160}, (?:then )?/i
const SOFTENER = /^(?:please|also|then|and|but|so|just|only|instead|strongly|explicitly),? /i
/** "Never retries" and "never retried" only describe. */
const PROHIBITS =
  /^(?:do not|don't|dont|avoid|must not)\b|^never\b(?! \w+(?:[^su]s|ed)\b(?<!embed))/i
const DEMANDS =
  /^always (?!\w+(?:[^s]s|ed)\b)|\b(?:must|shall|should (?:never|always|not)|(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed|mandatory))\b/i
const FORBIDS =
  /^(?:never|do not|don't|dont|avoid|no)\b|\b(?:must not|must never|should not|should never|(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed))\b/i
const OBJECT =
  /^(?:a|an|the|all|any|every|each|only|it|them|your|new|this|that|these|both|with|to|via|through|from|by|at|in|into|for|before|after|against|directly|CODE|\w+ly)$/
const MANNER = /^(?:\S+ ){2,5}(?:as|before|after|instead|only|through) /
const STATES =
  /^(?:\S+ ){1,2}(?:is|are|was|were|has|have|lives?|uses|runs|contains|can|will|(?<!that |which )must|should)\b/
const POINTS_AWAY =
  /^(?:see|read|refer|consult|reference|check|follow|review|look)\b[^]{0,120}(?:\.mdc?\b|\bdocs?\/|https?:|\bguide\b|\b(?:above|below)\b)|参照|参考|参见|詳見|详见|참고|참조|^(?:consult[ae]r?|ver|veja|voir|siehe|см\.) /i
const READ = /^(?:always )?(?:read|consult|see|refer)\b/i
const MAXIMS =
  /\b(?:SOLID|DRY|KISS|YAGNI|Single Responsibility|Open\/Closed|Dependency Inversion)\b/
const HEDGES =
  /\b(?:consider|unnecessary|appropriate(?:ly)?|proper(?:ly)?|judiciously|carefully|(?:when|where|if|as) (?:needed|relevant|necessary|helpful|applicable))\b/i
/** How an assistant is to talk and use its own tools is no knowledge about the project. */
const ABOUT_THE_CHAT =
  /^you(?: are|'re)\b|\b(?:ask|tell|inform|present|show|confirm with|prompt|wait for)(?: \w+){0,3} (?:the user|me)\b|\b(?:user(?:'s)? (?:asks|requests|says|wants|chooses|disagrees|query|intent)|(?:ask|seek|stop and)(?: \w+){0,2} (?:clarif\w+|questions?)|chat window|(?:final|your) (?:response|turn|findings|analysis|report)|(?:give|tell|show) me|your (?:response|answer|reply|reasoning|output)s?|respond in|apologi[sz]e|end of a response|clarifying|sub-?agents?|context window|this (?:file|document|guide|rule)|these instructions|when asked|AI should)\b/i
const PLATITUDE_TERMS = new Set(analyse([...PLATITUDES].join(' ')).map(({ term }) => term))

/** Without emphasis, links' addresses, check boxes and leading symbols. Code keeps its marks. */
export function plain(markdown: string): string {
  return oneLine(markdown)
    .replace(
      /(`[^`]*`)|\*\*|(?<![\w*/])[*_]{1,2}(?=\p{L})|(?<=[\p{L}.:])[*_]{1,2}(?![\w*/])/gu,
      '$1',
    )
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/^\[[ x]\] /i, '')
    .replace(/^[\p{Extended_Pictographic}\uFE0F\u200D✓✗✘\s]+/u, '')
    .replaceAll('’', "'")
}

/** `isAmongRules` settles a word that may be a verb or a noun, and a bare "No …". */
export function forceOf(sentence: string, isAmongRules = false): Force {
  const clauses = clausesOf(sentence)
  const words = sentence.replace(CODE, 'CODE')
  if (clauses.some((clause) => PROHIBITS.test(clause) || DEMANDS.test(clause))) return 'firm'
  if (FORBIDS_ABROAD.test(words) || DEMANDS_ABROAD.test(words)) return 'firm'
  if (isAmongRules && /^(?:No|All|Every|Only) |\b(?:always|never)\b/.test(words)) return 'plain'
  const isOrder = clauses.some((clause, at) => isImperative(clause, isAmongRules && at === 0))
  return isOrder || /\b(?:should|belongs? in|you (?:need|have) to)\b/.test(words) ? 'plain' : null
}

export function isImperative(clause: string, isAmongRules = false): boolean {
  const bare = clause.replace(CODE, 'CODE')
  const [first = '', second] = bare.split(' ')
  const verb = first.toLowerCase()
  if (!second || STATES.test(bare.replace(/^\S+ (?:sure|that|what|it) /, 'x y z '))) return false
  return (
    VERBS.has(verb) ||
    (VERBS_OR_NOUNS.has(verb) &&
      ((isAmongRules && bare.split(' ').length > 3) || OBJECT.test(second) || MANNER.test(bare)))
  )
}

/** Whether it says by its own words, from the start, what not to do. */
export function forbids(sentence: string): boolean {
  const [first = ''] = clausesOf(sentence)
  return FORBIDS.test(first) || FORBIDS_ABROAD.test(first)
}

/** Whether it names a thing, gives a figure, or sets one way against another. */
export function isSpecific(sentence: string): boolean {
  return /`[^`]+`|\d|\p{Ll},? \p{Lu}|\w[_/]\w|\b(?:instead|rather than|not|over|only|before|after|because)\b/u.test(
    sentence,
  )
}

/** Whether it is firm, or else both specific and sure of itself. */
export function isPointed(order: string, text: string): boolean {
  if (HEDGES.test(order) && !/^(?:never|do not|don't)/i.test(order)) return false
  if (forceOf(order) === 'firm' || /^No /.test(order)) return true
  const said = order.replace(/^[^:`]{1,40}: /, '')
  return /`[^`]+`/.test(text) || (isSpecific(said) && said.split(' ').length >= 5)
}

/** Whether it makes a statement, as "Rendering is slow" does and "Rendering twice" does not. */
export function states(sentence: string): boolean {
  return STATES.test(sentence)
}

/** Whether it would teach an engineer something about this project. */
export function isWorthKeeping(markdown: string): boolean {
  const text = plain(markdown)
  const sendsToRead = READ.test(clausesOf(text)[0]!) && /\.mdc?\b/.test(markdown)
  if (sendsToRead || POINTS_AWAY.test(text) || ABOUT_THE_CHAT.test(text)) return false
  if (/`[^`]+`/.test(text)) return true
  if (MAXIMS.test(text)) return false
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]/u.test(text)) return text.length >= 8
  const terms = analyse(text).filter(({ term }) => !isCommon(term))
  const telling = terms.filter(({ term }) => !PLATITUDE_TERMS.has(term))
  const isFirm = forceOf(text) === 'firm' || /\d|\p{Ll} \p{Lu}\p{Ll}*\p{Lu}/u.test(text)
  return telling.length >= (isFirm ? 1 : 2) && telling.length >= terms.length * (isFirm ? 0.3 : 0.5)
}

function clausesOf(sentence: string): string[] {
  return sentence
    .replace(CODE, 'CODE')
    .replace(/\([^()]*\)|"[^"]*"/g, 'ASIDE')
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim().replace(CONDITION, '').replace(SOFTENER, ''))
}
