import { unique } from '@/lib/core/lists'
import { humanise, oneLine, shorten } from '@/lib/core/wording'
import { bulletList } from '@/lib/markdown/prose'
import type { JsonObject, Place, ProblemLog } from '../format'
import { orderShownBy, parseDate } from './dates'
import { isObject } from './json'
import { UnreadableError } from './unreadable-error'

const CONFIDENCE_LEVELS = new Map([
  ['high', 80],
  ['medium', 60],
  ['low', 40],
])
const MAX_COUNT = 1_000_000_000

/**
 * Reads one record's fields forgivingly. Each method takes the names that a field may have, and
 * `createdAt`, `created_at` and `Created At` are one name. A value that cannot be understood gets
 * a warning and counts as absent.
 */
export class Fields {
  readonly record: JsonObject
  private readonly keys: Map<string, string>

  constructor(
    value: unknown,
    readonly place: Place,
    private readonly log: ProblemLog,
  ) {
    if (!isObject(value)) throw new UnreadableError('Expected a JSON object.')
    this.record = value
    this.keys = new Map(Object.keys(value).map((key) => [plainName(key), key]))
  }

  value(...names: string[]): unknown {
    for (const name of names) {
      const key = Object.hasOwn(this.record, name) ? name : this.keys.get(plainName(name))
      const value = key === undefined ? undefined : this.record[key]
      if (value !== undefined && value !== null && value !== '') return value
    }
    return undefined
  }

  nested(name: string): Fields {
    const value = this.value(name)
    return this.of(isObject(value) ? value : {})
  }

  /** Another object at the same place. */
  of(value: JsonObject): Fields {
    return new Fields(value, this.place, this.log)
  }

  /** Markdown, exactly as written. A list or an object is written out, so nothing in it is lost. */
  text(...names: string[]): string {
    return asMarkdown(this.value(...names), 'headings')
  }

  line(...names: string[]): string {
    return oneLine(nameOf(this.value(...names)) ?? this.text(...names))
  }

  /** One on each line, from text or from a list. */
  lines(...names: string[]): string {
    const items = [this.value(...names)].flat().flatMap((item) => nameOf(item)?.split('\n') ?? [])
    return items.map(oneLine).filter(Boolean).join('\n')
  }

  id(...names: string[]): string | null {
    const value = this.value(...names)
    if (typeof value === 'number' && !Number.isSafeInteger(value)) {
      throw new UnreadableError(
        `The ${names[0]} ${value} is not an exact number; put it in quotes.`,
      )
    }
    if (typeof value === 'object') return this.misread(names, value, 'an id') ?? null
    return oneLine(String(value ?? '')) || null
  }

  list(...names: string[]): string[] {
    const value = this.value(...names) ?? []
    const items = Array.isArray(value) ? value : (nameOf(value)?.split(/[,;]/) ?? [value])
    const texts = items.map((item) =>
      item === null ? '' : (nameOf(item) ?? this.misread(names, item, 'text') ?? ''),
    )
    return unique(texts.map(oneLine).filter(Boolean))
  }

  date(...names: string[]): Date | null {
    const value = this.value(...names)
    // Go writes the first day of year 1 for "never".
    if (value === undefined || /^"0001-01-01/.test(JSON.stringify(value))) return null
    const text = typeof value === 'object' ? '' : String(value)
    const date = parseDate(text)
    if (date === null)
      return this.misread(names, value, 'a date (write it like 2026-03-14)') ?? null
    if (date !== 'ambiguous') {
      const shown = orderShownBy(text)
      if (shown) this.log.sawOrder(shown)
      return date
    }
    const settled = parseDate(text, this.log.orderOf(this.place, text))
    return settled instanceof Date ? settled : null
  }

  /** The objects of a list. Any other item becomes the field `name` of one. */
  each(list: string, name: string): Fields[] {
    const items = [this.value(list) ?? []].flat()
    return items.map((item: unknown) => this.of(isObject(item) ? item : { [name]: item }))
  }

  flag(...names: string[]): boolean {
    const value = this.value(...names) ?? false
    const word = nameOf(value)?.trim().toLowerCase() ?? ''
    if (/^(?:true|yes|y|1)$/.test(word)) return true
    if (!/^(?:false|no|n|0)$/.test(word)) this.misread(names, value, 'true or false')
    return false
  }

  count(...names: string[]): number | undefined {
    const value = this.value(...names)
    if (value === undefined) return undefined
    const count = Number(nameOf(value))
    const isCount = Number.isInteger(count) && count >= 0 && count <= MAX_COUNT
    return isCount ? count : this.misread(names, value, 'a whole number')
  }

  /** In hundredths, from high, medium or low, a number from 0 to 1, or a percentage. */
  confidence(...names: string[]): number | undefined {
    const value = this.value(...names)
    if (value === undefined) return undefined
    const text = nameOf(value)?.trim().toLowerCase().replace(',', '.') ?? ''
    const number = text.endsWith('%') ? Number(text.slice(0, -1)) : Number(text || NaN) * 100
    const hundredths = CONFIDENCE_LEVELS.get(text) ?? Math.round(number)
    if (hundredths >= 0 && hundredths <= 100) return hundredths
    return this.misread(names, value, 'a confidence (0 to 1, or high, medium or low)')
  }

  /** The record without some fields, for keeping it without a second copy of its longest text. */
  without(...names: string[]): JsonObject {
    const omitted = new Set(names.map(plainName))
    const kept = Object.entries(this.record).filter(([key]) => !omitted.has(plainName(key)))
    return Object.fromEntries(kept)
  }

  /** The record with another value in one field, which keeps its name and place. */
  replacing(name: string, value: unknown): JsonObject {
    return { ...this.record, [this.keys.get(plainName(name)) ?? name]: value }
  }

  warn(message: string): void {
    this.log.warn(this.place, message)
  }

  private misread(names: string[], value: unknown, expected: string): undefined {
    const shown = shorten(JSON.stringify(value), 60)
    this.warn(`${names[0]} is ${shown}, which cannot be read as ${expected}. It was left unset.`)
    return undefined
  }
}

export function plainName(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '')
}

/** A scalar as text. Trackers often wrap one in an object, as in `{"name": "bug"}`. */
function nameOf(value: unknown): string | undefined {
  const scalar = isObject(value) ? (value.name ?? value.login) : value
  return scalar === undefined || typeof scalar === 'object' ? undefined : String(scalar)
}

function asMarkdown(value: unknown, objectsAs: 'headings' | 'bullets'): string {
  if (value === undefined || value === null) return ''
  if (Array.isArray(value)) return bulletList(value.map((item) => asMarkdown(item, 'bullets')))
  if (!isObject(value)) return String(value)
  const properties = Object.entries(value).map(([key, inner]) => ({
    label: humanise(key.replace(/\B[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)),
    text: asMarkdown(inner, 'bullets'),
  }))
  if (objectsAs === 'bullets')
    return bulletList(properties.map(({ label, text }) => `**${label}**: ${text}`))
  return properties.map(({ label, text }) => `## ${label}\n\n${text}`).join('\n\n')
}
