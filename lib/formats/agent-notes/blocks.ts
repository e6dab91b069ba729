// A line scanner, since these files are written for models and often are not tidy Markdown.
import { BULLET, RULE, type NumberedLine } from '../reading/bullets'

export interface Block {
  type: 'paragraph' | 'item' | 'step' | 'code' | 'table'
  /** An item's are without its marker and its indentation. */
  lines: NumberedLine[]
}

const MARKED = /^ {0,3}(?:✅|❌|✔|✓|✗|✘|🚫|⛔)/u
const LABEL_LINE = /^(?:[^\p{Ll}\s].{0,80}[:：][*_]{0,2}|[^\p{L}*]{0,4}\*\*[^*]+\*\*)$/u
const TAG_LINE = /^<(\/?)([\w-]{1,40})(?: [^>]*)?>$/
const STARTS_SENTENCE = /^[*_]{0,2}[\p{Lu}\p{Lo}]/u

export function splitBlocks(given: NumberedLine[]): Block[] {
  const blocks: Block[] = []
  let open: Block | undefined
  let indent = 0
  const start = (type: Block['type'], line: NumberedLine): Block => {
    blocks.push({ type, lines: [line] })
    return blocks.at(-1)!
  }

  for (const line of given.map(withoutWrapping)) {
    const { text, isFenced } = line
    const depth = text.search(/\S/)
    const last = open?.lines.at(-1)
    const marker = isFenced ? null : BULLET.exec(text.trimStart())
    const isInside = depth < 0 || depth > indent + (marker ? 1 : 0) || (isFenced && last?.isFenced)

    if (open && isItem(open) && isInside) {
      open.lines.push({ ...line, text: text.slice(Math.min(Math.max(depth, 0), indent + 2)) })
    } else if (isFenced || (depth >= 4 && !marker && open?.type !== 'paragraph')) {
      if (open?.type === 'code') open.lines.push(line)
      else open = start('code', line)
    } else if (depth < 0 || RULE.test(text)) {
      open = undefined
    } else if (marker || MARKED.test(text)) {
      const type = /^\s*\d/.test(text)
        ? 'step'
        : LABEL_LINE.test(text) && !marker
          ? 'paragraph'
          : 'item'
      open = start(type, { ...line, text: marker?.[2] ?? text.trim() })
      indent = depth
    } else if (text[depth] === '|') {
      if (open?.type === 'table') open.lines.push(line)
      else open = start('table', line)
    } else if (open && continues(open, text.trim())) open.lines.push(line)
    else open = start('paragraph', line)
  }
  return blocks.flatMap(splitLinesOfRules)
}

export function isItem({ type }: Block): boolean {
  return type === 'item' || type === 'step'
}

export function textOf({ lines }: Pick<Block, 'lines'>): string {
  const text = lines.map((line) => line.text).join('\n')
  return text.replace(/^\n+/, '').trimEnd()
}

/** A quote is read as what it holds, and a tag such as `<never>` as a label. */
function withoutWrapping(line: NumberedLine): NumberedLine {
  if (line.isFenced) return line
  const text = line.text
    .trimEnd()
    .replace(/^> ?(?:\[![A-Z]+\])?/, '')
    .replace(/^\t+/, (tabs) => '    '.repeat(tabs.length))
    .replace(TAG_LINE, (_tag, closes, name: string) =>
      closes ? '' : `**${name.replace(/[-_]/g, ' ')}**`,
    )
  return { ...line, text }
}

function continues(open: Block, text: string): boolean {
  const before = open.lines.at(-1)!.text
  if (open.type === 'code' || open.type === 'table' || before === '') return false
  if (isItem(open)) return !STARTS_SENTENCE.test(text) && !LABEL_LINE.test(text)
  const isAfterSentence = /[.!?。*]$/.test(before)
  return (
    !(LABEL_LINE.test(text) && isAfterSentence) &&
    !(open.lines.length === 1 && LABEL_LINE.test(before))
  )
}

/** Some files have a rule on each line, with no bullets. Wrapped prose seldom starts every line afresh. */
function splitLinesOfRules(block: Block): Block[] {
  const { type, lines } = block
  const isList =
    type === 'paragraph' &&
    lines.length > 2 &&
    lines.every(({ text }) => STARTS_SENTENCE.test(text.trim()))
  if (!isList) return [block]
  return lines.map((line) => ({ type: LABEL_LINE.test(line.text) ? type : 'item', lines: [line] }))
}

/** Its words up to the first list or code in it. */
export function headOf({ lines }: Block): string {
  const end = lines.findIndex(
    ({ text, isFenced }, at) => at > 0 && (isFenced || /^\s*(?:$|[-*+] |\d+[.)] )/.test(text)),
  )
  return textOf({ lines: end < 0 ? lines : lines.slice(0, end) })
}

export function print(blocks: Block[]): string {
  let step = 0
  return blocks
    .map((block, at) => {
      const marker = block.type === 'step' ? `${++step}. ` : isItem(block) ? '- ' : ''
      const gap = at === 0 ? '' : marker && isItem(blocks[at - 1]!) ? '\n' : '\n\n'
      return gap + marker + textOf(block).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)
    })
    .join('')
}
