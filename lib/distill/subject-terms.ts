// What a text is about, for telling whether it is generic, and whether two texts say the same.
import type { EntryContent } from '@/lib/entries/entry-model'
import { analyse, isCommon } from '@/lib/ranking/analyse'

/** The vocabulary of good practice and of manners, which holds in any project. */
const GENERIC_TERMS = termsOf(`
  answer apologize assumption brief bullet careful carefully clarify clarity comment commit concise
  convention coverage credential descriptive document documentation dry duplicate edge emoji english
  explain explanation format friendly guess hardcode honest input lint log maintainable meaningful
  merge message modular password polite practice principle pull push question readable refactor
  reply request respond response review sanitize secret secure security simple small step style
  test think thorough tone type understand unit user validate variable verbose write
`)
const NEARLY_ALL = 0.85
const CODE =
  /`[^`]+`|\w[a-z][A-Z]|[a-z]_[a-z]|\w\(\)|\w\.[a-z]{2,}\b|\w\/\w|\s--[a-z]|[A-Z]{2,}_[A-Z]/
const AGAINST = /\b(?:never|avoid|stop|no longer|(?:do|must|should)(?: not|n't))\b|^no\b/i

export function subjectTerms(text: string): Set<string> {
  return new Set([...termsOf(text)].filter((term) => !isCommon(term)))
}

export function termsOfContent(content: EntryContent): Set<string> {
  const { title, summary, body, appliesWhen, guidance, signature } = content
  return subjectTerms([title, summary, body, appliesWhen, guidance, signature].join('\n'))
}

/** Nearly all of its subject is in the other, and it does not say the opposite. */
export function saysNoMoreThan(content: EntryContent, other: EntryContent): boolean {
  const isHeld = shareFoundIn(termsOfContent(content), termsOfContent(other)) >= NEARLY_ALL
  const lines = [other.title, ...other.guidance.split('\n\n')].filter(Boolean)
  return isHeld && lines.some((line) => !areOpposed(content.title, line))
}

export function namesCode(text: string): boolean {
  return CODE.test(text)
}

/** It names nothing of a project's own. */
export function isGeneric(text: string): boolean {
  return !namesCode(text) && [...subjectTerms(text)].every((term) => GENERIC_TERMS.has(term))
}

/** The share of one text's terms that the other has too. */
export function shareFoundIn(terms: Set<string>, other: Set<string>): number {
  return [...terms].filter((term) => other.has(term)).length / (terms.size || 1)
}

/** "Use X" and "never use X" share every term, and must not be taken for the same. */
export function areOpposed(one: string, other: string): boolean {
  return advisesAgainst(one) !== advisesAgainst(other)
}

export function advisesAgainst(text: string): boolean {
  return AGAINST.test(text)
}

function termsOf(text: string): Set<string> {
  return new Set(analyse(text).map(({ term }) => term))
}
