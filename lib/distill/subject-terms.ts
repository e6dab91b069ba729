// What a text is about, and whether that is anything of a project's own.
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
const CODE =
  /`[^`]+`|\w[a-z][A-Z]|[a-z]_[a-z]|\w\(\)|\w\.[a-z]{2,}\b|\w\/\w|\s--[a-z]|[A-Z]{2,}_[A-Z]/

export function subjectTerms(text: string): Set<string> {
  return new Set([...termsOf(text)].filter((term) => !isCommon(term)))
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

function termsOf(text: string): Set<string> {
  return new Set(analyse(text).map(({ term }) => term))
}
