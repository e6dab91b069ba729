// What a heading, a lead-in or a table's header says of the lines under it.
import { plain } from './sentences'
import { FORBIDDING_LABEL_ABROAD, FORBIDS_ABROAD, RULES_LABEL_ABROAD } from './vocabulary'

/**
 * Under `never` and `avoid` the lines are what not to do, and under `ask` what needs leave.
 * Under `traps` they may be a mistake or its cure.
 */
export type Stance = 'never' | 'avoid' | 'ask' | 'traps' | 'do'

const BOTH_WAYS =
  /\b(?:do'?s?|always|good|allowed|patterns|practices)(?: and | ?[&/] ?| vs\.? | or )(?:don'?t|do not|never|bad|forbidden|anti|avoid)|✅.*❌|❌.*✅/i
const STANCES: [Stance, RegExp][] = [
  [
    'ask',
    /\bask (?:first|before)$|^(?:needs?|requires?) (?:\w+ )?(?:approval|permission|confirmation)$/i,
  ],
  [
    'never',
    /\b(?:never|do not|don'?t|(?:must|should|shall|may|can) ?(?:not|n't))(?: ever)?(?: (?:do|in|on|when|without|unless)\b.{0,60}| list| rules?)?$|\b(?:under|in|at|on) no (?:circumstances?|case|time|point|account)\b[^,.]{0,30}$|\bnot to do\b|\bdon'?ts$|\bdo nots$|\bno-?go(?:e?s)?$|^(?:\w+ ){0,2}(?:forbidden|prohibited|prohibitions|banned|disallowed|not allowed|not permitted|not acceptable|unacceptable|off[- ]limits)(?: \w+){0,2}$/i,
  ],
  ['traps', /^(?:\S+ ){0,3}(?:pitfalls?|gotchas?|mistakes?|traps?|footguns?)\b/i],
  [
    'avoid',
    /^(?:\S+ ){0,3}avoid(?: these| this| the following)?(?: (?:in|when|while|with) .*)?$|^avoid (?:these|the following)\b|\b(?:away from|clear of|refrain from|stop doing)(?: these| this)?$|\b(?:gets?|be) (?:\w+ ){0,3}rejected$|^(?:\S+ ){0,3}anti-? ?patterns?\b|^(?:bad|wrong|incorrect|discouraged|instead of)(?: practices?| patterns?)?$/i,
  ],
  [
    'do',
    /^(?:do'?s?|always(?: do)?|must(?: do)?|(?:do|use)(?: this)?(?: instead)?|instead|good|correct|right|prefer(?:red)?|recommended|allowed|fix|solution)$|\b(?:must|should|always)$/i,
  ],
]
const MAX_LENGTH = 300
const DENIES =
  /\b(?:never|do not|don't|must not|should not|not to|forbidden|prohibited|banned|not allowed|rejected|won't|will not|no-nos?|red flags?)\b/i
const RULES =
  /\b(?:rules?|conventions?|guidelines?|standards?|practices|principles?|constraints?|invariants?|polic(?:y|ies)|style|requirements?|boundaries|guardrails|important|critical|non-negotiables?)\b/i
const DESCRIPTION =
  /\b(?:features|overview|roadmap|todo|backlog|progress|status|changelog|history|next steps|planned|future|recent changes|examples?|quick ?start|getting started|installation|prerequisites|setup|commands|scripts|usage|references?|resources|links|utilities|benefits|variables)\b|概要|概述|コマンド|命令/i
const MANNER =
  /^(?:\w+ )?(?:persona(?:lity)?|tone|(?:response|communication|interaction|conversation) (?:style|format|guidelines|rules)|communication|behaviou?r)$|^your role\b/i
const CONDITION =
  /^(?!when to )(?:when(?:ever)?|if|before|after|while|for|in|on|during|unless|to|only)\b ./i
/** Words that a heading may have whatever its subject is. */
const NO_SUBJECT = new RegExp(
  `${RULES.source}|\\b(?:general|key|core|hard|best|common|mandatory|project|repository|specific|cod(?:e|ing)|development|other|additional|misc|notes?|tips|instructions?|guide|guidance|patterns?|details|defaults|format|content|architecture|overview|high-level|learnings|reminders|workflows?|philosophy|context|how|to|use|work|quality|agents?|claude|gemini|copilot|cursor|ai|md)\\b`,
  'gi',
)

/** A label's own words, without its number, its marks or a last aside. */
export function wordsOf(label: string): string {
  return plain(label.slice(0, MAX_LENGTH))
    .replace(/^(?:\p{L}+ )?\d+(?:\.\d+)*[.):] /u, '')
    .replace(/[\p{Extended_Pictographic}\uFE0F\s:：.!…]+$/u, '')
}

export function stanceOf(label: string): Stance | null {
  const words = wordsOf(label)
  if (BOTH_WAYS.test(label.slice(0, MAX_LENGTH).replaceAll('’', "'"))) return 'do'
  // Any part may say it, as in "Limits (what we never do)".
  const parts = words.split(/[()（）]|: | [-–—] /).map((part) => part.trim())
  if (parts.some((part) => FORBIDDING_LABEL_ABROAD.test(part))) return 'never'
  const stated = STANCES.find(([, pattern]) => parts.some((part) => pattern.test(part)))?.[0]
  // A sign beside a whole sentence belongs to that sentence.
  return stated ?? (words.split(' ').length <= 3 && !DENIES.test(words) ? signOf(label) : null)
}

export function isForbidding(label: string): boolean {
  return ['never', 'avoid'].includes(stanceOf(label) ?? '')
}

/** It has a word of denial, but does not plainly forbid what is under it. It is then quoted. */
export function mayForbid(label: string): boolean {
  const words = wordsOf(label)
  return !stanceOf(label) && (DENIES.test(words) || FORBIDS_ABROAD.test(words))
}

export function signOf(text: string): 'avoid' | 'do' | null {
  if (/^[*_\s]{0,4}(?:❌|✗|✘|🚫|⛔)/u.test(text)) return 'avoid'
  return /^[*_\s]{0,4}(?:✅|✔|✓)/u.test(text) ? 'do' : null
}

export function announcesRules(label: string): boolean {
  return (
    RULES.test(wordsOf(label)) ||
    RULES_LABEL_ABROAD.test(wordsOf(label)) ||
    stanceOf(label) !== null
  )
}

/** Under such a label, an imperative is a feature, a plan or a thing to try. */
export function announcesDescription(label: string): boolean {
  return DESCRIPTION.test(wordsOf(label)) && !RULES.test(wordsOf(label))
}

/** Such a section says how an assistant is to behave in a chat. */
export function isAboutManner(label: string): boolean {
  return MANNER.test(wordsOf(label))
}

export function isCondition(label: string): boolean {
  return CONDITION.test(wordsOf(label)) || /(?:場合|とき|時|时|경우)は?$/.test(wordsOf(label))
}

/** "Testing" for "Testing guidelines", and nothing for "General rules". */
export function subjectOf(label: string): string {
  const words = wordsOf(label).replace(/ ?\([^()]*\)| [-–—] .*/g, '')
  if (
    stanceOf(label) ||
    isCondition(label) ||
    mayForbid(label) ||
    !/\p{L}{2}/u.test(words.replace(NO_SUBJECT, '').replace(/\b(?:and|for)\b/gi, ''))
  )
    return ''
  return words.replace(
    /(?: &| and)? (?:best practices|guidelines|rules|conventions|standards|instructions|notes|philosophy)$/i,
    '',
  )
}
