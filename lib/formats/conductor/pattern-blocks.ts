import { findHeadings, scanLines } from '@/lib/markdown/outline'
import type { Place, ProblemLog } from '../format'
import { readLabelledText } from '../reading/labelled-text'

/** One pattern's text: a `###` block as Conductor documents it, or a bullet as people write it. */
export interface Block {
  layout: 'labelled' | 'bullet'
  name: string
  section: string
  place: Place
  text: string
}

interface NumberedLine {
  text: string
  isFenced: boolean
  place: Place
}

/** The lines under one heading of level 1 to 3. */
interface Part {
  heading: { level: number; title: string; place: Place } | null
  lines: NumberedLine[]
}

const BULLET = /^( {0,3})(?:[-*+•]|\d+[.)])\s+(.*)$/
const RULE = /^\s*([-*_] ?){3,}\s*$/
const DOCUMENTED_LABELS = ['category', 'discovered', 'problem', 'solution']
const ITALIC_REMARK = /^\s*(?:[*_(][^*].*[*_)])?\s*$/

export function splitBlocks(markdown: string, file: string, log: ProblemLog): Block[] {
  let section = ''
  return splitParts(markdown, file).flatMap(({ heading, lines }): Block[] => {
    if (heading?.level === 2) section = heading.title
    const text = lines.map((line) => line.text).join('\n')
    if (heading?.level === 3 && isOnePattern(text)) {
      const withoutFooter = text.trim().replace(/(?:^|\n)-{3,}\s*(?:[*_][^*\n].*[*_])?$/, '')
      return [
        {
          layout: 'labelled',
          name: heading.title,
          section,
          place: heading.place,
          text: withoutFooter.trim(),
        },
      ]
    }
    return bulletBlocks(lines, section, log)
  })
}

/** A `###` heading over nothing but bullets only groups them. */
function isOnePattern(text: string): boolean {
  const { values } = readLabelledText(text)
  return (
    DOCUMENTED_LABELS.some((label) => values.has(label)) ||
    !BULLET.test(text.trim().split('\n')[0]!)
  )
}

function splitParts(markdown: string, file: string): Part[] {
  // Comments become blank lines, so that line numbers hold.
  const text = markdown.replace(/^<!--[^]*?-->/gm, (comment) => comment.replace(/[^\n]/g, ''))
  const headings = new Map(findHeadings(text).map((heading) => [heading.start, heading]))
  const parts: Part[] = [{ heading: null, lines: [] }]
  let headingEnd = 0
  for (const [at, line] of scanLines(text).entries()) {
    const place = { file, line: at + 1 }
    const heading = headings.get(line.start)
    if (heading && heading.level <= 3) {
      parts.push({ heading: { ...heading, place }, lines: [] })
      headingEnd = heading.end
    } else if (line.start >= headingEnd) {
      parts.at(-1)!.lines.push({ ...line, place })
    }
  }
  return parts
}

function bulletBlocks(lines: NumberedLine[], section: string, log: ProblemLog): Block[] {
  const blocks: Block[] = []
  let open: { block: Block; indent: number } | null = null
  for (const { text, isFenced, place } of lines) {
    const isRule = !isFenced && RULE.test(text)
    const bullet = isFenced || isRule ? null : BULLET.exec(text)
    const continues = isFenced || /^(?:\s|$)/.test(text) || !open?.block.text.endsWith('\n')

    if (bullet && (!open || bullet[1]!.length <= open.indent + 1)) {
      open = {
        block: { layout: 'bullet', name: '', section, place, text: bullet[2]! },
        indent: bullet[1]!.length,
      }
      blocks.push(open.block)
    } else if (open && continues && !isRule) {
      open.block.text += `\n${text.replace(/^ {1,2}/, '').trimEnd()}`
    } else {
      open = null
      const isFiller = section === '' || isRule || ITALIC_REMARK.test(text)
      if (!isFiller) log.warn(place, 'This line belongs to no pattern, and was not imported.')
    }
  }
  return blocks.map((block) => ({ ...block, text: block.text.trim() }))
}
