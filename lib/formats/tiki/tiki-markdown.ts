import { findHeadings, scanLines } from '@/lib/markdown/outline'
import type { JsonObject } from '../format'
import { readLabelledText } from '../reading/labelled-text'
import type { EntryPut } from '../writer'
import { foldText, textFieldsBut, withClosedFence } from '../writing/fold-text'

/** An entry captured during execution: a title, labelled lines, the body between rules, a footer. */
interface Parts {
  heading: string
  title: string | undefined
  /** Up to and including the first rule; empty if there is none. */
  labels: string
  body: string
  footer: string
}

/** Turns such a file into the shape of a JSON entry. */
export function markdownToRecord(text: string): JsonObject {
  const { title, labels, body } = split(text)
  const { values, preamble } = readLabelledText(labels ? labels.replace(/-+\s*$/, '') : body)
  const label = (name: string): string | undefined => values.get(name)?.split('\n')[0]
  return {
    id: label('id'),
    title,
    content: (labels ? `${preamble}\n\n${body}` : body).trim(),
    created: label('created'),
    keywords: label('keywords')?.replaceAll('`', ''),
    confidence: label('confidence'),
    source: { type: 'execution', issueNumber: /#(\d+)/.exec(label('source') ?? '')?.[1] },
  }
}

/** The file with Cairn's changes in it. */
export function editMarkdown(text: string, { entry, changed }: EntryPut, newId?: string): string {
  let { heading, labels, body, footer } = split(text)
  if (changed.has('title')) heading = `# ${entry.title}\n`
  if (textFieldsBut().some((field) => changed.has(field))) {
    body = `\n${withClosedFence(foldText(entry, textFieldsBut()).trim())}\n\n`
    // The body has taken in whatever stood before the labels. A last rule guards the body's own.
    labels = labels.replace(/^[^]*?(?=^(?:[-*] +)?\*\*)/m, '\n')
    footer ||= labels && '---\n'
  }
  if (changed.has('keywords')) labels = withLabel(labels, 'Keywords', entry.keywords.join(', '))
  if (newId) labels = withLabel(labels, 'ID', newId)
  return heading + labels + body + footer
}

function withLabel(labels: string, name: string, value: string): string {
  const line = new RegExp(String.raw`^((?:[-*] +)?\*\*${name}(?:\*\*\s*:|:\*\*)).*$`, 'im')
  if (line.test(labels)) return labels.replace(line, (_line, label: string) => `${label} ${value}`)
  return `${labels.replace(/\s*-+\s*$/, '')}\n**${name}:** ${value}\n\n---\n`
}

function split(text: string): Parts {
  const h1 = findHeadings(text).find(({ level }) => level === 1)
  const heading = text.slice(0, h1?.end ?? 0)
  const rest = text.slice(h1?.end ?? 0)
  const rules = scanLines(rest).filter((line) => !line.isFenced && /^-{3,}\s*$/.test(line.text))
  const first = rules[0]
  const last = rules.at(-1)
  if (!first || !last || readLabelledText(rest.slice(0, first.start)).values.size === 0)
    return { heading, title: h1?.title, labels: '', body: rest, footer: '' }

  const hasFooter = last !== first && /^(?:[*_].*[*_])?$/.test(rest.slice(last.end).trim())
  const bodyEnd = hasFooter ? last.start : rest.length
  return {
    heading,
    title: h1?.title,
    labels: rest.slice(0, first.end),
    body: rest.slice(first.end, bodyEnd),
    footer: rest.slice(bodyEnd),
  }
}
