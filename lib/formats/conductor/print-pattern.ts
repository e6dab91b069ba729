import { codeBlock } from '@/lib/markdown/escape'
import { findHeadings, scanLines } from '@/lib/markdown/outline'
import { bulletList } from '@/lib/markdown/prose'
import { kindUnder, RULE } from '../reading/bullets'
import { isLabelled, readLabelledText } from '../reading/labelled-text'
import type { EntryPut, OutgoingEntry } from '../writer'
import { foldText, textFieldsBut, withClosedFence } from '../writing/fold-text'
import { LABELS_WITH_A_FIELD } from './conductor-patterns'
import type { Pattern } from './pattern-blocks'

const PROBLEM = textFieldsBut('guidance', 'snippet')

export function patternOf({ original }: Pick<EntryPut, 'original'>): Pattern | undefined {
  return original?.pattern as Pattern | undefined
}

/** The `##` heading that an entry belongs under. It is all that tells a pattern's kind. */
export function sectionOf(put: EntryPut): string {
  const { entry, changed } = put
  const pattern = patternOf(put)
  const isMoved = changed.has('kind') || (changed.has('category') && pattern?.layout === 'bullet')
  if (pattern && !isMoved) return pattern.section
  const kind = entry.kind === 'anti-pattern' || entry.kind === 'solution' ? entry.kind : 'pattern'
  const named =
    kind === 'pattern'
      ? `${entry.category.replace(/(?:^| )patterns?$/i, '')} Patterns`.trim()
      : entry.category
  if (kindUnder(named) === kind) return named
  return {
    'anti-pattern': 'Anti-patterns to Avoid',
    solution: 'Common Solutions',
    pattern: 'Patterns',
  }[kind]
}

/** A bullet stays a bullet. Anything else is written as Conductor documents it. */
export function printPattern(put: EntryPut): string {
  const pattern = patternOf(put)
  if (pattern?.layout === 'bullet')
    return bulletList([bulletText(put, pattern)]).replace(/ +$/gm, '')
  const name = pattern && !put.changed.has('title') ? pattern.name : put.entry.title
  return `### ${name}\n\n${labelledText(put, pattern)}`.trimEnd()
}

function bulletText({ entry, changed }: EntryPut, pattern: Pattern): string {
  if (!changed.has('title') && !textFieldsBut().some((field) => changed.has(field)))
    return pattern.text
  const others = foldText(entry, textFieldsBut('guidance'))
  const text = contained(
    [withClosedFence(entry.guidance.trim()), others].filter(Boolean).join('\n\n'),
  )
  const name = `**${entry.title.replaceAll('*', '')}**`
  return entry.derived.includes('title') || text.startsWith(name) ? text : `${name}: ${text}`
}

function labelledText({ entry, changed }: EntryPut, pattern: Pattern | undefined): string {
  const hasChanged = [...textFieldsBut(), 'category' as const].some((field) => changed.has(field))
  if (pattern && !hasChanged) return pattern.text
  const discovered = pattern
    ? readLabelledText(pattern.text).values.get('discovered')
    : `${entry.sourceTrack ?? ''} on ${entry.createdAt.toISOString().slice(0, 10)}`.trim()
  const { problem, others } = splitProblem(entry)
  const labels: [string, string | undefined][] = [
    ['Category', entry.category],
    ['Discovered', discovered],
    ['Problem', contained(problem)],
    ['Solution', contained(entry.guidance)],
    ['Code Example', entry.snippet.trim() && codeBlock(entry.snippet)],
    ...others,
  ]
  return labels
    .flatMap(([label, value]) => {
      if (!value) return []
      return `**${label}**:${/^[\p{L}\p{N}].*$/u.test(value) ? ' ' : '\n'}${value}`
    })
    .join('\n\n')
}

/** The body's `##` sections become labels, which is how Gotchas and the like came in. */
function splitProblem(entry: OutgoingEntry): { problem: string; others: [string, string][] } {
  const text = foldText(entry, PROBLEM)
  const headings = findHeadings(text).filter(
    ({ level, title }) =>
      level === 2 &&
      /^[^*:]{1,40}$/.test(title) &&
      !LABELS_WITH_A_FIELD.includes(title.toLowerCase()),
  )
  return {
    problem: text.slice(0, headings[0]?.start),
    others: headings.map(({ title, end }, at) => [
      title,
      contained(text.slice(end, headings[at + 1]?.start)) || '…',
    ]),
  }
}

/** Text that cannot end its pattern, start another, or pass for one of its labels. */
function contained(markdown: string): string {
  const lines = scanLines(withClosedFence(markdown.trim())).map(({ text, isFenced }) => {
    if (isFenced) return text
    const isStructure = RULE.test(text) || /^\s*(?:[=-]+\s*$|<!--)/.test(text)
    if (isStructure) return `\\${text.trimStart()}`
    if (isLabelled(text)) return text.replace(/\*\*([^*:]+)(?:\*\*|(:)\*\*)/, '__$1$2__')
    return text.replace(/^ {0,3}#{1,3}(?=\s|$)/, '####')
  })
  return lines.join('\n')
}
