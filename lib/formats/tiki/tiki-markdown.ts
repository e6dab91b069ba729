import { findHeadings, scanLines } from '@/lib/markdown/outline'
import type { JsonObject } from '../format'
import { readLabelledText } from '../reading/labelled-text'

/**
 * Turns an entry captured during execution into the shape of a JSON one. Such a file has a title,
 * labelled lines, the body between two rules, and an italic footer.
 */
export function markdownToRecord(text: string): JsonObject {
  const heading = findHeadings(text).find(({ level }) => level === 1)
  const rest = text.slice(heading?.end ?? 0)
  const rules = scanLines(rest).filter((line) => !line.isFenced && /^-{3,}\s*$/.test(line.text))
  const [firstRule, lastRule] = [rules[0], rules.at(-1)]

  const { values, preamble } = readLabelledText(rest.slice(0, firstRule?.start))
  const label = (name: string): string | undefined => values.get(name)?.split('\n')[0]
  const hasFooter =
    lastRule !== firstRule && /^(?:[*_].*[*_])?$/.test(rest.slice(lastRule?.end).trim())
  const isRuledOff = firstRule && values.size > 0
  const body = isRuledOff
    ? `${preamble}\n\n${rest.slice(firstRule.end, hasFooter ? lastRule?.start : undefined)}`
    : rest

  return {
    id: label('id'),
    title: heading?.title,
    content: body.trim(),
    created: label('created'),
    keywords: label('keywords')?.replaceAll('`', ''),
    confidence: label('confidence'),
    source: { type: 'execution', issueNumber: /#(\d+)/.exec(label('source') ?? '')?.[1] },
  }
}
