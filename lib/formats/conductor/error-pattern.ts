// Conductor runs an error's `pattern` as a regular expression, and a missing one matches everything.
import { oneLine } from '@/lib/core/wording'

const SPECIAL = /[\\^$.*+?()[\]{}|]/g
const STAND_IN_LENGTH = 80

export function escapePattern(literal: string): string {
  return literal.replace(SPECIAL, '\\$&')
}

/** The text that a pattern matches, if it is nothing but escaped text. */
export function literalOf(pattern: string): string | null {
  const literal = pattern.replace(/\\([^])/g, '$1')
  return escapePattern(literal) === pattern ? literal : null
}

/** For an error with no signature. The group marks it, so that it is not read back as one. */
export function standInPattern(text: string): string {
  return `(?:${escapePattern(oneLine(text).slice(0, STAND_IN_LENGTH).toWellFormed())})`
}

export function isStandIn(pattern: string): boolean {
  const inner = /^\(\?:([^]+)\)$/.exec(pattern)?.[1]
  return inner !== undefined && literalOf(inner) !== null
}
