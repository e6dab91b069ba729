import { codeBlock } from '@/lib/markdown/escape'
import type { JsonObject, ProblemLog } from '../format'
import { lineAt } from './decode'
import { isObject } from './json'
import { UnreadableError } from './unreadable-error'
import { parseYaml, plainValue } from './yaml'

export const OPENS_WITH_FRONT_MATTER = /^\s*---[ \t]*\n/

const CLOSING = /(?<=^|\n)---[ \t]*(?:\n|$)/

export interface MarkdownParts {
  /** Null if the file has no front matter. */
  yaml: string | null
  yamlLine: number
  body: string
}

export function splitFrontMatter(text: string): MarkdownParts {
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0]
  const closing = opening && CLOSING.exec(text.slice(opening.length))
  if (!opening || !closing) return { yaml: null, yamlLine: 1, body: text }
  const rest = text.slice(opening.length)
  return {
    yaml: rest.slice(0, closing.index),
    yamlLine: lineAt(opening, Infinity),
    body: rest.slice(closing.index + closing[0].length),
  }
}

/** Front matter that is past repair stays in the body, so that the write-up is not lost over it. */
export function readFrontMatter(
  text: string,
  file: string,
  log: Pick<ProblemLog, 'warn'>,
): { data: JsonObject; body: string } {
  const { yaml, yamlLine, body } = splitFrontMatter(text)
  const warn = (line: number, message: string): void =>
    log.warn({ file, line: yamlLine + line - 1 }, message)
  if (yaml === null) {
    if (/^\s*---[ \t]*\n\w+:/.test(text))
      warn(1, 'The front matter has no closing ---, so it was read as text.')
    return { data: {}, body: tidy(text) }
  }
  try {
    const parsed = parseYaml(yaml, warn)
    const data = parsed.document.contents ? plainValue(parsed.document.contents, parsed) : {}
    if (isObject(data)) return { data, body: tidy(body) }
    throw new UnreadableError('The front matter is not a set of names and values.')
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error
    warn(error.line ?? 1, `${error.message} The front matter was kept as text.`)
    return { data: {}, body: tidy(`${body.trimEnd()}\n\n${codeBlock(yaml.trimEnd(), 'yaml')}`) }
  }
}

/** Keeps the first line's indentation, which may make it code. */
function tidy(body: string): string {
  return body.replace(/^\s*\n/, '').trimEnd()
}
