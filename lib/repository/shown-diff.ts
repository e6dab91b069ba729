import { redact } from '@/lib/core/secrets/redact'

const MAX_LINES = 1500

export interface ShownDiff {
  lines: string[]
  /** How many more lines the diff has. */
  omitted: number
}

/** The start of a diff that git made, less its secrets, for a screen. */
export function toShownDiff(diff: string, maxLines = MAX_LINES): ShownDiff {
  const lines = redact(diff).split('\n').filter(Boolean)
  return { lines: lines.slice(0, maxLines), omitted: Math.max(lines.length - maxLines, 0) }
}
