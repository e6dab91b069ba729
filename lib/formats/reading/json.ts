import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser'
import { LIMITS } from '@/lib/core/limits'
import type { JsonObject } from '../format'
import { lineAt } from './decode'
import { UnreadableError } from './unreadable-error'

export interface JsonItem {
  line: number
  /** Throws if the item is damaged. */
  read(): unknown
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** JSON as people keep it: comments and trailing commas are fine. */
export function parseJson(text: string): unknown {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    value = getNodeValue(parseLeniently(text))
  }
  return storable(value, 0)
}

/** For telling formats apart, where damage only means "not this one". */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}

/** The items of a list that is the whole document or its property `key`; null if there is none. */
export function parseJsonList(text: string, key: string): JsonItem[] | null {
  const root = parseLeniently(text)
  const names = root.children?.map((property) => String(property.children?.[0]?.value)) ?? []
  const name = names.find((candidate) => candidate.toLowerCase() === key) ?? key
  const list = root.type === 'array' ? root : findNodeAtLocation(root, [name])
  if (list?.type === 'null') return []
  if (list?.type !== 'array') return null
  let line = 1
  let offset = 0
  return (list.children ?? []).map((node) => {
    line += lineAt(text.slice(offset, node.offset), Infinity) - 1
    offset = node.offset
    return { line, read: () => storable(getNodeValue(node), 0) }
  })
}

/** One item a line. A file that was saved as a JSON list, or indented, is read too. */
export function parseJsonLines(text: string): JsonItem[] {
  const lines = text
    .split('\n')
    .map((content, at) => ({ content: content.trim(), line: at + 1 }))
    .filter(({ content }) => content !== '' && !/^(?:\/\/|#|```)/.test(content))
  const first = lines[0]
  if (!first) return []
  if (/^\[\s*(?:$|[{\]])/.test(first.content))
    return parseStrictList(text) ?? parseJsonList(text, '') ?? []
  if (first.content === '{' && !lines[1]?.content.startsWith('{')) {
    return parseJsonList(`[${text.replace(/^\}(?=\s*\{)/gm, '},')}\n]`, '') ?? []
  }

  const withoutComma = (content: string): string => content.replace(/,$/, '')
  if (!lines.some(({ content }) => isObject(tryParseJson(withoutComma(content))))) {
    throw new UnreadableError('No line of this file is a JSON object.', first.line)
  }
  return lines.map(({ content, line }) => ({ line, read: () => parseJson(withoutComma(content)) }))
}

/** A list that is valid JSON needs no syntax tree, which for a long one is most of the memory. */
function parseStrictList(text: string): JsonItem[] | null {
  let values: unknown[]
  try {
    values = JSON.parse(text) as unknown[]
  } catch {
    return null
  }
  const lines: number[] = []
  let line = 1
  let depth = 0
  let isAtItem = false
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\n|\S/g)) {
    if (token === '\n') {
      line += 1
      continue
    }
    if (isAtItem) lines.push(line)
    if (token === '[' || token === '{') depth += 1
    if (token === ']' || token === '}') depth -= 1
    isAtItem = depth === 1 && (token === '[' || token === ',')
  }
  return values.map((value, at) => ({ line: lines[at]!, read: () => storable(value, 0) }))
}

/** Blanks a Markdown fence around it, and Python's NaN and Infinity, keeping every offset. */
function withoutNoise(text: string): string {
  const blank = (noise: string): string => ' '.repeat(noise.length)
  return text
    .replace(/^```\w*$/gm, blank)
    .replace(/"(?:[^"\\\n]+|\\.)*"?|-?Infinity|NaN/g, (token) =>
      token.startsWith('"') ? token : '""'.padEnd(token.length),
    )
}

function parseLeniently(text: string): Node {
  const errors: ParseError[] = []
  let root: Node | undefined
  try {
    root = parseTree(withoutNoise(text), errors, { allowTrailingComma: true })
  } catch {
    // The parser recurses, so depth is the one thing that makes it throw.
    throw tooDeep()
  }
  const [error] = errors
  if (root && !error) return root
  if (!error || text.trim() === '') throw new UnreadableError('The file is empty.')
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  throw new UnreadableError(`This is not valid JSON: ${cause}.`, lineAt(text, error.offset))
}

/** JSON escapes can spell characters that PostgreSQL refuses: NUL and half of a surrogate pair. */
function storable(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.replaceAll('\0', '').toWellFormed()
  if (typeof value !== 'object' || value === null) return value
  if (depth >= LIMITS.nesting) throw tooDeep()
  if (Array.isArray(value)) return value.map((item) => storable(item, depth + 1))
  const properties = Object.entries(value)
  return Object.fromEntries(properties.map((pair) => pair.map((part) => storable(part, depth + 1))))
}

function tooDeep(): UnreadableError {
  return new UnreadableError(`JSON may nest at most ${LIMITS.nesting} levels deep.`)
}
