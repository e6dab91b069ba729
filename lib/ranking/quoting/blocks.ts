// A write-up as the paragraphs, list items and code under its headings.
import { eachLine } from '@/lib/markdown/outline'

const HEADING = /^ {0,3}(#{1,6})\s+(.*)$/
const HEADING_LENGTH = 200
const SHORT_LINE = 50
const ITEM = /^ ?(?:[-*+]|\d+[.)])\s/
/** Such as "**Fix:**" or "✅ CORRECT", which starts a paragraph even with no blank line above. */
const LABELLED = /^(?:\*\*[^*]{1,40}(?::\*\*|\*\*:)|\**[❌✅])/u
const NOT_PROSE = /^\s*(?:$|\||<!--|[-=*_]{3,}\s*$)/
const TABLE_RULE = /^\s*\|[\s|:-]+$/
const MOST_COLUMNS = 4

export interface Block {
  type: 'paragraph' | 'item' | 'code'
  lines: string[]
  /** Outermost first. Blocks under the same heading share one list. */
  headings: string[]
  /** In a list, the paragraph just above it. */
  leadIn?: Block
  /** It is an item that was made of a table's row. */
  isRow?: boolean
}

interface Line {
  text: string
  isFenced: boolean
  isRow?: boolean
}

export function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = []
  let outline: { level: number; title: string }[] = []
  let headings: string[] = []
  let open: Block | null = null
  for (const { text, isFenced, isRow } of withRowsAsItems(markdown)) {
    const heading = isFenced ? null : HEADING.exec(text)
    if (heading) {
      const level = heading[1]!.length
      outline = [
        ...outline.filter((outer) => outer.level < level),
        { level, title: heading[2]!.slice(0, HEADING_LENGTH) },
      ]
      headings = outline.map(({ title }) => title)
    }
    if (heading || (!isFenced && NOT_PROSE.test(text))) {
      open = null
      continue
    }
    const type = isFenced ? 'code' : ITEM.test(text) ? 'item' : 'paragraph'
    const followsList: boolean = open?.type === 'item' && startsAnew(text, open.lines.at(-1)!)
    const startsBlock: boolean =
      type === 'item' || (type === 'paragraph' && (LABELLED.test(text) || followsList))
    if (!open || startsBlock || (open.type === 'code') !== isFenced) {
      const isInList = type === 'item' || (/^\s\s/.test(text) && blocks.at(-1)?.type === 'item')
      open = {
        type,
        lines: [],
        headings,
        isRow,
        leadIn: isInList ? leadInAfter(blocks.at(-1), headings) : undefined,
      }
      blocks.push(open)
    }
    open.lines.push(text)
  }
  return blocks
}

/** A row of a narrow table reads as an item: "Windows — Shell: cmd; Encoding: UTF-16". */
function* withRowsAsItems(markdown: string): Generator<Line> {
  let above = ''
  let header: string[] = []
  for (const { text, isFenced } of eachLine(markdown)) {
    const isRow = !isFenced && text.trimStart().startsWith('|')
    if (!isRow) header = []
    else if (TABLE_RULE.test(text)) header = cellsOf(above)
    else if (header.length > 1 && header.length <= MOST_COLUMNS) {
      const [name, ...cells] = cellsOf(text)
      const facts = cells.flatMap((cell, at) =>
        cell === '' ? [] : header.length === 2 ? cell : `${header[at + 1]}: ${cell}`,
      )
      yield { text: `- ${name} — ${facts.join('; ')}`, isFenced, isRow }
      continue
    }
    above = text
    yield { text, isFenced }
  }
}

function cellsOf(row: string): string[] {
  const cells = row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'))
}

/** A sentence just below a short line of a list is no wrapped part of that. */
function startsAnew(line: string, above: string): boolean {
  return /^\p{Lu}\p{Ll}/u.test(line) && above.length < SHORT_LINE
}

function leadInAfter(previous: Block | undefined, headings: string[]): Block | undefined {
  if (previous?.headings !== headings) return undefined
  return previous.leadIn ?? (previous.type === 'paragraph' ? previous : undefined)
}
