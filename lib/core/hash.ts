import { createHash } from 'node:crypto'

/** A short digest of a JSON value, or of bytes. The order of an object's keys does not matter. */
export function hashOf(value: unknown): string {
  const data = value instanceof Uint8Array ? value : JSON.stringify(value ?? null, withSortedKeys)
  return createHash('sha256').update(data).digest('base64url').slice(0, 22)
}

export function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
