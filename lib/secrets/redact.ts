import { textOf } from '@/lib/formats/reading/decode'
import { findSecrets, type Secret } from './find-secrets'

/**
 * Replaces the secrets in every string of a value, and adds their kinds to `found`. One that is
 * recognised in one string goes from all, since elsewhere it may have nothing to mark it.
 */
export function redact<Value>(value: Value, found = new Set<string>()): Value {
  const secrets = new Map<string, Secret>()
  const copy = mapStrings(value, (text) => {
    for (const secret of findSecrets(text))
      secrets.set(secret.value, secrets.get(secret.value) ?? secret)
    return text
  })
  if (secrets.size === 0) return copy
  // Longest first, in case one holds another.
  const inOrder = [...secrets.values()].sort((a, b) => b.value.length - a.value.length)
  return mapStrings(value, (text) => redactText(text, inOrder, found))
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

function redactText(text: string, secrets: Secret[], found: Set<string>): string {
  let redacted = text
  for (const { kind, value } of secrets) {
    // A password may be an ordinary word elsewhere in the text.
    const [before, after] = kind === 'password' ? [':', '@'] : ['', '']
    if (!redacted.includes(`${before}${value}${after}`)) continue
    redacted = redacted.replaceAll(`${before}${value}${after}`, `${before}[REDACTED]${after}`)
    found.add(kind)
  }
  return redacted
}

function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value
  if (!isPlainObject(value)) return value
  const properties = Object.entries(value).map(([name, inner]) => [
    change(name),
    mapStrings(inner, change),
  ])
  return Object.fromEntries(properties) as Value
}

function isPlainObject(value: unknown): value is object {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  )
}
