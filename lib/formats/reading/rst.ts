// The reStructuredText that people write in prose, as Markdown. What is not known stays as it is.
import { humanise } from '@/lib/core/wording'
import { codeBlock } from '@/lib/markdown/escape'
import { printTable } from './print-table'

const RULE = /^([=\-~^"'`#*+_.:])\1{2,}$/
const DIRECTIVE = /^\.\. ([\w:-]+):: ?(.*)/
const TARGET = /^\.\. _`?([^:`\n]+)`?: +(\S+)$/gm
const OPTION = /^:[\w-]+:/
const CODE = /^(?:code|code-block|sourcecode|mermaid|uml|graphviz|math|parsed-literal)$/
const UNSHOWN = /^(?:contents|toctree|sectnum|meta|index|raw|highlight|include)$/
const SIMPLE_TABLE = /^=+(?: +=+)+$/
const INLINE =
  /``(.+?)``|(?::([\w:]{1,30}):)?`([^`<]{0,300})(?:<([^`<>]{1,500})>)?`(_{0,2})|(?<![\w-])([a-z\d][a-z\d-]{0,60})_(?![\w*])/gi
const MAX_COLUMNS = 20
const MAX_DEPTH = 5

export function rstAsMarkdown(text: string): string {
  const links = new Map(
    Array.from(text.matchAll(TARGET), ([, name, url]) => [name!.toLowerCase(), url!]),
  )
  return convert(
    text.split('\n').map((line) => line.replaceAll('\t', '    ').trimEnd()),
    links,
    0,
  )
}

function convert(lines: string[], links: Map<string, string>, depth: number): string {
  if (depth > MAX_DEPTH) return lines.join('\n')
  const inline = (text: string): string => convertInline(text, links)
  const styles: string[] = []
  const out: string[] = []
  let at = 0
  const takeWhile = (belongs: (line: string) => boolean): string[] => {
    const from = at
    while (at < lines.length && belongs(lines[at]!)) at += 1
    return lines.slice(from, at)
  }
  const takeIndented = (past: number): string[] =>
    dedent(takeWhile((line) => line === '' || indentOf(line) > past))
  // A heading's level is the order in which its style first appears.
  const heading = (title: string, style: string): string => {
    if (!styles.includes(style)) styles.push(style)
    return `\n${'#'.repeat(Math.min(styles.indexOf(style) + 1, 6))} ${inline(title.trim())}\n`
  }

  while (at < lines.length) {
    const [line = '', next = '', third = ''] = lines.slice(at, at + 3)
    const [text, indent] = [line.trim(), indentOf(line)]
    at += 1
    if (RULE.test(line) && next !== '' && third === line) {
      out.push(heading(next, `over ${line[0]}`))
      at += 2
    } else if (text !== '' && indent === 0 && !RULE.test(line) && RULE.test(next)) {
      out.push(heading(line, next[0]!))
      at += 1
    } else if (RULE.test(line)) {
      out.push('---')
    } else if (/^\+[-=+]+\+$/.test(text)) {
      out.push(
        printTable(
          gridRows(takeWhile((row) => /^\s*[+|]/.test(row))).map((row) => row.map(inline)),
        ),
      )
    } else if (SIMPLE_TABLE.test(text)) {
      const starts = Array.from(line.matchAll(/=+/g), ({ index }) => index).slice(0, MAX_COLUMNS)
      const rows = takeWhile(Boolean).filter((row) => !SIMPLE_TABLE.test(row.trim()))
      out.push(
        printTable(
          rows.map((row) =>
            starts.map((start, column) => inline(row.slice(start, starts[column + 1]))),
          ),
        ),
      )
    } else if (/^\.\.(?: |$)/.test(text)) {
      const [, name = '', argument = ''] = DIRECTIVE.exec(text) ?? []
      const block = takeIndented(indent)
      const content = block.slice(
        Math.max(
          0,
          block.findIndex((each) => !OPTION.test(each)),
        ),
      )
      if (CODE.test(name)) out.push('', codeBlock(trimmed(content), argument.split(' ')[0]), '')
      else if (name === 'list-table')
        out.push(printTable(listRows(content).map((row) => row.map(inline))))
      else if (/^(?:image|figure)$/.test(name)) out.push(`![](${argument})`, '')
      else if (name && !UNSHOWN.test(name)) {
        const body = convert([argument, ...content], links, depth + 1).trim()
        out.push('', `**${humanise(name)}:** ${body}`.replace(/^/gm, '> '), '')
      } else if (text.startsWith('.. [')) out.push(inline([text.slice(3), ...block].join(' ')), '')
    } else if (text.endsWith('::') && next === '') {
      const code = trimmed(takeIndented(indent))
      out.push(
        inline(line.replace(/(?:^| )::$/, '').replace(/::$/, ':')),
        '',
        code && codeBlock(code),
        '',
      )
    } else {
      const marked = line.replace(/^:([^:`]+):(?= |$)/, '- **$1:**').replace(/^( *)#\. /, '$11. ')
      // Outside a list, Markdown would take an indented paragraph for code.
      const isQuote =
        indent >= 4 && out.at(-1) === '' && !/^(?:\s|[-*+] |\d+[.)] )/.test(out.at(-2) ?? '')
      if (isQuote) at -= 1
      out.push(isQuote ? convert(takeIndented(0), links, depth + 1) : inline(marked))
    }
  }
  return out.join('\n')
}

function convertInline(text: string, links: Map<string, string>): string {
  return text.replace(
    INLINE,
    (
      whole,
      code?: string,
      role?: string,
      words = '',
      target?: string,
      mark?: string,
      word?: string,
    ) => {
      if (code) return code.includes('`') ? whole : `\`${code}\``
      const name = word ?? (words.trim() || target)
      const url = mark && target ? target : links.get(String(name).toLowerCase())
      if (word) return url ? `[${word}](${url})` : whole
      if (mark) return url ? `[${name}](${url})` : name
      return role && /^(?:ref|doc|term)$/.test(role) ? name : role ? `\`${name}\`` : whole
    },
  )
}

function gridRows(lines: string[]): string[][] {
  const rows: string[][] = [[]]
  for (const line of lines.map((each) => each.trim())) {
    const row = rows.at(-1)!
    if (line.startsWith('+')) rows.push([])
    else
      line
        .slice(1, -1)
        .split('|')
        .forEach((cell, at) => (row[at] = `${row[at] ?? ''} ${cell.trim()}`))
  }
  return rows.filter((row) => row.length > 0)
}

function listRows(lines: string[]): string[][] {
  const rows = lines.join('\n').split(/^\* /m).slice(1)
  return rows.map((row) =>
    row
      .split(/^ {0,2}-(?: |$)/m)
      .slice(1)
      .map((cell) => cell.replace(/\s+/g, ' ')),
  )
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length
}

function dedent(lines: string[]): string[] {
  const least = lines.reduce((min, line) => (line ? Math.min(min, indentOf(line)) : min), Infinity)
  return lines.map((line) => line.slice(least))
}

function trimmed(lines: string[]): string {
  return lines.join('\n').replace(/^\n+/, '').trimEnd()
}
