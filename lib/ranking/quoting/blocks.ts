// A write-up as the paragraphs, list items and code under its headings.
import { eachLine } from '@/lib/markdown/outline'

const HEADING = /^ {0,3}(#{1,6})\s+(.*)$/
const HEADING_LENGTH = 200
const SHORT_LINE = 50
const ITEM = /^ ?(?:[-*+]|\d+[.)])\s/
/** Such as "**Fix:**" or "✅ CORRECT", which starts a paragraph even with no blank line above. */
const LABELLED = /^(?:\*\*[^*]{1,40}(?::\*\*|\*\*:)|\**[❌✅])/u
const NOT_PROSE = /^\s*(?:$|\||<!--|[-=*_]{3,}\s*$)/

export interface Block {
  type: 'paragraph' | 'item' | 'code'
  lines: string[]
  /** Outermost first. Blocks under the same heading share one list. */
  headings: string[]
  /** In a list, the paragraph just above it. */
  leadIn?: Block
}

export function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = []
  let outline: { level: number; title: string }[] = []
  let headings: string[] = []
  let open: Block | null = null
  for (const { text, isFenced } of eachLine(markdown)) {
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
        leadIn: isInList ? leadInAfter(blocks.at(-1), headings) : undefined,
      }
      blocks.push(open)
    }
    open.lines.push(text)
  }
  return blocks
}

/** A sentence just below a short line of a list is no wrapped part of that. */
function startsAnew(line: string, above: string): boolean {
  return /^\p{Lu}\p{Ll}/u.test(line) && above.length < SHORT_LINE
}

function leadInAfter(previous: Block | undefined, headings: string[]): Block | undefined {
  if (previous?.headings !== headings) return undefined
  return previous.leadIn ?? (previous.type === 'paragraph' ? previous : undefined)
}
