import { LineCounter, parseDocument, visit, type Document } from 'yaml'
import { LIMITS } from '@/lib/core/limits'
import { parseJson } from './json'
import { UnreadableError } from './unreadable-error'

const MAX_REPAIRS = 50
/** What comes before a value on its line: indentation, then a key or a dash, or both. */
const LEAD = /^( *(?:- +)?\w[\w.-]*: +| *- +)(\S(?:.*\S)?)\s*$/
/** YAML would take the rest of `Fix #12 on login` for a comment. */
const CUT_BY_A_HASH = /^[^"'[{|>#][^#]* #\d/

export interface Yaml {
  document: Document.Parsed
  /** As it was parsed, with its repairs. */
  text: string
  lineOf(offset?: number): number
}

type Warn = (line: number, message: string) => void

/** YAML as people and models write it. A value that needed quotes gets them, with a warning. */
export function parseYaml(given: string, warn: Warn): Yaml {
  const lines = given.split('\n')
  const asWritten = parseLines(lines)
  const first = asWritten.document.errors[0]
  const repairs: [line: number, message: string][] = []
  if (first) lines.forEach((line, at) => (lines[at] = withPlainSpaces(line)))

  let yaml = first ? parseLines(lines) : asWritten
  for (let error = yaml.document.errors[0]; error; error = yaml.document.errors[0]) {
    const line = repairs.length < MAX_REPAIRS && quoteValueNear(lines, yaml, error.pos[0])
    if (!line) {
      const cause = first!.message.replace(/\.$/, '')
      throw new UnreadableError(
        `This is not valid YAML: ${cause}.`,
        asWritten.lineOf(first!.pos[0]),
      )
    }
    repairs.push([line, 'This value is not valid YAML without quotes. It was read as text.'])
    yaml = parseLines(lines)
  }
  for (const repair of repairs) warn(...repair)
  return withHashesAsText(lines, yaml)
}

/** By way of JSON, so that the same limits and cleaning apply as to every other format. */
export function plainValue(
  node: { toJS(document: Document): unknown },
  { document }: Yaml,
): unknown {
  let json: string
  try {
    json = JSON.stringify(node.toJS(document))
  } catch {
    throw new UnreadableError(
      `A YAML alias here is undefined, expands over 100 times, or nests past ${LIMITS.nesting} levels.`,
    )
  }
  return parseJson(json)
}

function parseLines(lines: string[]): Yaml {
  const text = lines.join('\n')
  if (new RegExp(`(?:[[{]\\s*|- ){${LIMITS.nesting + 1}}`).test(text))
    throw new UnreadableError(`YAML may nest at most ${LIMITS.nesting} levels deep.`)
  const lineCounter = new LineCounter()
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'error',
  })
  return { document, text, lineOf: (offset = 0) => lineCounter.linePos(offset).line }
}

/** Editors and web pages put tabs and no-break spaces where YAML allows only spaces. */
function withPlainSpaces(line: string): string {
  return line
    .replace(/^[ \t\u00a0]+/, (indent) => indent.replaceAll('\t', '  ').replaceAll('\u00a0', ' '))
    .replace(/^( *(?:-|(?:-[ \u00a0])?[\w-]+:))\u00a0/, '$1 ')
}

/** Returns the line that it changed. A parser may notice an open quote or bracket only later. */
function quoteValueNear(lines: string[], yaml: Yaml, offset: number): number | null {
  const reported = Math.min(yaml.lineOf(offset), lines.length) - 1
  for (let at = reported; at >= Math.max(0, reported - MAX_REPAIRS); at -= 1) {
    const line = lines[at]!
    if (!LEAD.test(line) || parseDocument(line).errors.length === 0) continue
    lines[at] = quoted(line)
    return at + 1
  }
  return null
}

function withHashesAsText(lines: string[], yaml: Yaml): Yaml {
  const cut = new Set<number>()
  visit(yaml.document, {
    Scalar(_key, { type, comment, range }) {
      if (type === 'PLAIN' && /^\d/.test(comment ?? '')) cut.add(yaml.lineOf(range?.[0]) - 1)
    },
  })
  if (cut.size === 0) return yaml
  const isCut = (line: string, at: number): boolean =>
    cut.has(at) && CUT_BY_A_HASH.test(LEAD.exec(line)?.[2] ?? '')
  const whole = parseLines(lines.map((line, at) => (isCut(line, at) ? quoted(line) : line)))
  return whole.document.errors.length > 0 ? yaml : whole
}

function quoted(line: string): string {
  return line.replace(LEAD, (_line, lead: string, value: string) => lead + JSON.stringify(value))
}
