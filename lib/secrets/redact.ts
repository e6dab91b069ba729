import { textOf } from '@/lib/formats/reading/decode'
import { findSecrets } from './find-secrets'

/** Replaces the secrets in every string of a value, and adds their kinds to `found`. */
export function redact<Value>(value: Value, found = new Set<string>()): Value {
  if (typeof value === 'string') return redactText(value, found) as Value
  if (Array.isArray(value)) return value.map((item) => redact(item, found)) as Value
  if (!isPlainObject(value)) return value
  const properties = Object.entries(value).map(([name, inner]) => [
    redactText(name, found),
    redact(inner, found),
  ])
  return Object.fromEntries(properties) as Value
}

/** A file with no secret keeps its bytes, whatever its encoding. */
export function redactBytes(
  bytes: Uint8Array<ArrayBuffer>,
  found: Set<string>,
): Uint8Array<ArrayBuffer> {
  const text = textOf(bytes)
  const redacted = redact(text, found)
  return redacted === null || redacted === text ? bytes : new TextEncoder().encode(redacted)
}

/** What to tell the person whose text it was; null if nothing was found. */
export function describeRedactions(found: Set<string>): string | null {
  if (found.size === 0) return null
  return `A secret was removed before storing (${[...found].join(', ')}). If it is real, replace it: it has been in plain text.`
}

function redactText(text: string, found: Set<string>): string {
  let redacted = text
  // Longest first, in case one holds another.
  for (const { kind, value } of findSecrets(text).sort((a, b) => b.value.length - a.value.length)) {
    // A password may be an ordinary word elsewhere in the text.
    const [before, after] = kind === 'password' ? [':', '@'] : ['', '']
    if (!redacted.includes(`${before}${value}${after}`)) continue
    redacted = redacted.replaceAll(`${before}${value}${after}`, `${before}[REDACTED]${after}`)
    found.add(kind)
  }
  return redacted
}

function isPlainObject(value: unknown): value is object {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  )
}
