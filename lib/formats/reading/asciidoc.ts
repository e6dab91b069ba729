// The AsciiDoc that people write in prose, as Markdown. What is not known stays as it is.
import { inBatches } from '@/lib/core/lists'
import { humanise } from '@/lib/core/wording'
import { decisionPartOf } from '@/lib/markdown/decision-parts'
import { codeBlock } from '@/lib/markdown/escape'
import { printTable } from './print-table'

const ATTRIBUTE = /^:([\w-]+)!?:(?: +(.*))?$/
const VERBATIM = /^(?:-{4,}|\.{4,}|\/{4,}|\+{4,}|\|={3,})$|^```/
const UNSHOWN =
  /^(?:\/\/|\[.*\]$|(?:ifn?def|ifeval|endif|include|toc)::|(?:={4,}|\*{4,}|_{4,}|--|\+|<<<)$)/
const ADMONITION =
  /^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): |^\[(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]$/

export function asciidocAsMarkdown(source: string): string {
  const lines = source.split('\n').map((line) => line.trimEnd())
  const attributes = new Map<string, string>()
  const inline = (text: string): string => convertInline(text, attributes)
  const out: string[] = []
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at]!
    const [, name, value = ''] = ATTRIBUTE.exec(line) ?? []
    const admonition = ADMONITION.exec(line)
    if (name) {
      attributes.set(name, value)
      // Most attributes are settings, but some are facts about the document.
      const label = name.replace(/^revdate$/, 'date')
      if (value && decisionPartOf(label)) out.push(`- **${humanise(label)}:** ${inline(value)}`)
    } else if (VERBATIM.test(line)) {
      const closing = lines.indexOf(line.startsWith('`') ? '```' : line, at + 1)
      const block = lines.slice(at + 1, closing < 0 ? undefined : closing)
      const style = lines[at - 1] ?? ''
      const language = /^\[(?:source)?, ?([\w+-]+)/.exec(style)?.[1] ?? /^```(\w*)/.exec(line)?.[1]
      if (line.startsWith('|'))
        out.push(printTable(rowsOf(block, style).map((row) => row.map(inline))))
      else if (!line.startsWith('/')) out.push('', codeBlock(block.join('\n'), language), '')
      at += block.length + 1
    } else if (admonition) {
      const label = humanise((admonition[1] ?? admonition[2]!).toLowerCase())
      out.push(`> **${label}:** ${inline(line.slice(admonition[0].length))}`)
    } else if (!UNSHOWN.test(line)) {
      out.push(convertLine(line, inline))
    }
  }
  return out.join('\n')
}

function convertLine(line: string, inline: (text: string) => string): string {
  const [opening, marks] = /^ *(={1,6}|\*{1,5}|\.{1,5}) +/.exec(line) ?? []
  if (opening && marks) {
    const text = inline(line.slice(opening.length))
    if (marks[0] === '=') return `\n${'#'.repeat(marks.length)} ${text}\n`
    return `${'    '.repeat(marks.length - 1)}${marks[0] === '*' ? '-' : '1.'} ${text}`
  }
  if (line === "'''") return '---'
  if (/^\.\p{L}/u.test(line)) return `**${inline(line.slice(1))}**\n`
  const [term, name] = /^([^:`]{1,80})::(?: |$)/.exec(line) ?? []
  return term ? `- **${name}:** ${inline(line.slice(term.length))}` : inline(line)
}

function convertInline(text: string, attributes: Map<string, string>): string {
  const convert = (prose: string): string =>
    prose
      .replace(
        /\{([\w-]+)\}/g,
        (whole, name: string) => attributes.get(name)?.slice(0, 300) ?? whole,
      )
      .replace(/\[\.?line-through\]#([^#]{1,300})#/g, '~~$1~~')
      .replace(/image::?([^\s[]{1,500})\[([^[\],]{0,200})[^[\]]{0,200}\]/g, '![$2]($1)')
      .replace(
        /(?:link:|xref:|(?=https?:))([^\s[\]()]{1,500})\[([^[\]]{0,300})\]/g,
        (_, url: string, words: string) => `[${words.replace(/\^$/, '') || url}](${url})`,
      )
      .replace(
        /<<([^<>,]{1,200})(?:, ?([^<>]{1,300}))?>>/g,
        (_, id: string, words?: string) => words ?? id,
      )
      .replace(/(?<![\w*])\*([^\s*](?:[^*]{0,300}[^\s*])?)\*(?![\w*])/g, '**$1**')
      .replace(/ \+$/, '  ')
  return text
    .split(/(`[^`]+`)/)
    .map((part, at) => (at % 2 === 1 ? part.replace(/^`\+(.*)\+`$/, '`$1`') : convert(part)))
    .join('')
}

/** Cells may stand one on a line, so the table's style or its first line tells how many make a row. */
function rowsOf(block: string[], style: string): string[][] {
  const cellsIn = (text: string): string[] =>
    text
      .replace(/(?<=^|\s)[\d.+*<>^]{0,6}[adehlms]?(?=\|)/g, '')
      .split(/(?<!\\)\|/)
      .slice(1)
      .map((cell) => cell.replaceAll('\\|', '|').replace(/\s+/g, ' '))
  const columns = /cols="?([^"\]]+)/.exec(style)?.[1]
  const paragraph = block.join('\n').trim().split('\n\n')[0]!
  const firstLine = cellsIn(paragraph.split('\n')[0]!)
  const stated =
    columns && (Number(/^(\d+)(?:\*|$)/.exec(columns)?.[1]) || columns.split(/[,;]/).length)
  const width = stated || (firstLine.length > 1 ? firstLine : cellsIn(paragraph)).length || 1
  return inBatches(cellsIn(block.join('\n')), width)
}
