import { createHash } from 'node:crypto'

/** A short digest of a JSON value. The order of an object's keys does not matter. */
export function hashOf(value: unknown): string {
  const text = JSON.stringify(value ?? null, withSortedKeys)
  return createHash('sha256').update(text).digest('base64url').slice(0, 22)
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
