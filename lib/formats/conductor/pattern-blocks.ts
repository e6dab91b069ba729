import { BULLET, RULE, splitBullets, splitParts } from '../reading/bullets'
import { readLabelledText } from '../reading/labelled-text'

/** One pattern's text: a `###` block as Conductor documents it, or a bullet as people write it. */
export type Pattern = {
  layout: 'labelled' | 'bullet'
  name: string
  section: string
  text: string
}

export interface Block {
  pattern: Pattern
  line: number
  lastLine: number
}

export const FOOTER = /(?:^|\n)-{3,}\s*(?:[*_][^*\n].*[*_])?$/

const DOCUMENTED_LABELS = ['category', 'discovered', 'problem', 'solution']
const ITALIC_REMARK = /^\s*(?:[*_(][^*].*[*_)])?\s*$/
const PLACEHOLDER =
  /^[*_(\s]*(?:add as discovered|none(?: yet| recorded.*)?|no \w+ recorded.*|tbd)[*_).\s]*$/i

export function isPlaceholder(text: string): boolean {
  return text.length < 200 && PLACEHOLDER.test(text)
}

export function splitBlocks(markdown: string, onStray?: (line: number) => void): Block[] {
  let section = ''
  return splitParts(markdown, 3).flatMap(({ heading, lines }): Block[] => {
    if (heading?.level === 2) section = heading.title
    const whole = lines.map((line) => line.text).join('\n')
    if (heading?.level === 3 && isOnePattern(whole)) {
      const text = whole.trimEnd().replace(FOOTER, '').trimEnd()
      const lastLine = text ? lines[text.split('\n').length - 1]!.line : heading.line
      const pattern: Pattern = {
        layout: 'labelled',
        name: heading.title,
        section,
        text: text.trim(),
      }
      return [{ pattern, line: heading.line, lastLine }]
    }
    const bullets = splitBullets(lines, ({ text, line }) => {
      if (section !== '' && !RULE.test(text) && !ITALIC_REMARK.test(text)) onStray?.(line)
    })
    return bullets
      .filter(({ text }) => !isPlaceholder(text))
      .map(({ text, ...span }) => ({
        ...span,
        pattern: { layout: 'bullet', name: '', section, text },
      }))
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
