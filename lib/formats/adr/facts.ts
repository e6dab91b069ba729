// Each template has its own place for a record's status, date and tags: front matter, a table,
// labelled lines or a badge under the title, or a section.
import { decisionPartOf } from '@/lib/markdown/decision-parts'
import { scanLines } from '@/lib/markdown/outline'
import { LABEL_LEVEL, plainWords, type Section } from '@/lib/markdown/sections'
import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { standingStatedBy } from './standing'

export type Part = NonNullable<ReturnType<typeof decisionPartOf>>
export interface Facts {
  /** A record may state it in several places. */
  statuses: string[]
  date: string
  tags: string
  /** The record that it names as having replaced it. */
  successor: string
  /** Words above its text that retire it, as in "This record is superseded by 12". */
  banner: string
}

type Pair = [label: string, value: string]

const FACTS: (Part | undefined)[] = ['status', 'date', 'tags', 'successor', 'metadata']
const BADGE = /!\[[^[\]]*\]\([^()]*(?:badge|shields)[^()]*\)/gi
const BETWEEN_LABELS = /\s[|·•]\s|<br ?\/?>|\s(?=\*\*[^*:]{2,30}(?::\*\*|\*\*:))/
const MAX_LINE_LENGTH = 1000

export function isFact({ topic }: Pick<Section<Part>, 'topic'>): boolean {
  return FACTS.includes(topic)
}

export function findFacts(frontMatter: JsonObject, body: string, sections: Section<Part>[]): Facts {
  const headings = sections.filter(({ level }) => level < LABEL_LEVEL)
  const textUnder = (heading: Section<Part>): string =>
    body.slice(heading.start, headings[headings.indexOf(heading) + 1]?.opening)
  const firstPart = sections.find(({ topic }) => topic === 'context' || topic === 'decision')
  const firstHeading = headings.find((heading) => !isFact(heading) && !isLabelled(heading.title))
  const head = body.slice(0, (firstHeading ?? firstPart)?.opening)
  // An option may have a status of its own, in a section further down.
  const topLevel = firstPart?.level ?? firstHeading?.level ?? LABEL_LEVEL
  const own = headings.filter(
    (heading) => isFact(heading) && (heading.opening < head.length || heading.level <= topLevel),
  )
  const footer = body.slice(Math.max(body.lastIndexOf('\n---\n'), 0) || body.length)
  const labelled = [head, ...own.slice(0, 10).map(textUnder), /^#/m.test(footer) ? '' : footer]
  const pairs: Pair[] = [
    ...pairsOf(frontMatter),
    ...own
      .slice(0, 10)
      .map((heading): Pair => [heading.title, withoutOtherFacts(textUnder(heading))]),
    ...labelled.flatMap(pairsIn),
  ]
  const valuesOf = (part: Part): string[] =>
    pairs.flatMap(([label, value]) => (decisionPartOf(label) === part && value.trim()) || [])

  const preamble = body.slice(0, sections[0]?.opening)
  const badges = head.slice(0, 5 * MAX_LINE_LENGTH).match(BADGE) ?? []
  const statuses = valuesOf('status')
  return {
    statuses: statuses.length > 0 ? statuses : badges.filter(standingStatedBy),
    date: valuesOf('date')[0] ?? '',
    tags: valuesOf('tags')[0] ?? '',
    successor: valuesOf('successor').find((value) => /[1-9]|\]\(/.test(value)) ?? '',
    banner: preamble.split('\n', 20).find((line) => standingStatedBy(line) === 'retired') ?? '',
  }
}

function pairsOf(frontMatter: JsonObject): Pair[] {
  return Object.entries(frontMatter).flatMap(([label, value]): Pair[] => {
    if (isObject(value)) return /^(?:adr|meta(?:data)?|params)$/i.test(label) ? pairsOf(value) : []
    const items = [value ?? []]
      .flat()
      .map((item) => (isObject(item) ? Object.values(item).join(' ') : item))
    return [[label.replace(/\B(?=[A-Z][a-z])/g, ' '), items.join(', ')]]
  })
}

function pairsIn(markdown: string): Pair[] {
  const lines = scanLines(withoutHtmlTables(markdown)).flatMap(({ text, isFenced }) =>
    isFenced || !/[\p{L}\p{N}]/u.test(text) ? [] : text.slice(0, MAX_LINE_LENGTH),
  )
  return lines.flatMap((line, at): Pair[] => {
    const next = lines[at + 1] ?? ''
    const parts = line.split(BETWEEN_LABELS)
    if (line.includes('|') && (/^\s*\|/.test(line) || !isLabelled(parts[0]!)))
      return pairsInRow(cellsOf(line), cellsOf(next))
    if (!decisionPartOf(line) || isLabelled(line)) {
      const pairs = (parts.filter(isLabelled).length > 1 ? parts : [line]).map(splitLabel)
      if (pairs.length > 1 || /[\p{L}\p{N}]/u.test(pairs[0]![1])) return pairs
    }
    // A label with its value on the next line.
    return /^\s*#/.test(line + next) || isLabelled(next) || /^#/.test(next) ? [] : [[line, next]]
  })
}

/** A row is a name and its value, unless it is the header of a table that runs across. */
function pairsInRow(cells: string[], below: string[]): Pair[] {
  const isAcross = cells.length > 2 || (decisionPartOf(cells[1] ?? '') && !/\d/.test(cells[1]!))
  if (
    isAcross &&
    cells.length === below.length &&
    !decisionPartOf(below[0]!) &&
    !cells.some(standingStatedBy)
  )
    return cells.map((label, at) => [label, below[at]!])
  return cells.flatMap((label, at): Pair[] => (at % 2 === 0 ? [[label, cells[at + 1] ?? '']] : []))
}

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, '')
    .split('|')
}

function withoutHtmlTables(markdown: string): string {
  if (!/<\/tr>/i.test(markdown)) return markdown
  const rows = markdown.split(/<\/tr>/i)
  const asRow = (row: string): string => {
    const [before, ...cells] = row.split(/<t[dh](?: [^<>]*)?>/i)
    return `${before}\n|${cells.map((cell) => cell.replace(/<[^<>]*>|\s+/g, ' ')).join('|')}|`
  }
  return rows.map(asRow).join('\n')
}

function splitLabel(line: string): Pair {
  const [label = '', ...value] = line.split(/[:：]/)
  return [label, value.join(':').replace(/^[*_]+ /, '')]
}

function isLabelled(line: string): boolean {
  const [label, value] = splitLabel(line)
  return value !== '' && /^\S+(?: \S+){0,2}$/.test(plainWords(label)) && !/[[(]/.test(label)
}

/** A Status section often holds the date too. */
function withoutOtherFacts(text: string): string {
  const isOther = (line: string): boolean =>
    isLabelled(line) && ['date', 'tags'].includes(decisionPartOf(splitLabel(line)[0]) ?? '')
  const lines = text.split('\n')
  return (
    lines.every((line) => !line.trim() || isOther(line))
      ? lines
      : lines.filter((line) => !isOther(line))
  ).join('\n')
}
