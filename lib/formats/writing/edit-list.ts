import type { JsonObject } from '../format'
import type { EntryPut, StoreEdit } from '../writer'

/** Applies an edit to a list of records, which are found by being equal to their originals. */
export function editList(
  items: unknown[],
  { puts, removals }: Pick<StoreEdit, 'puts' | 'removals'>,
  write: (put: EntryPut) => JsonObject,
): unknown[] {
  const removed = new Set(removals.map((original) => JSON.stringify(original)))
  const replacing = new Map(
    puts.filter((put) => put.isInStore).map((put) => [JSON.stringify(put.original), put]),
  )
  const kept = items.flatMap((item) => {
    const text = JSON.stringify(item)
    const put = replacing.get(text)
    return removed.has(text) ? [] : [put ? write(put) : item]
  })
  return [...kept, ...puts.filter((put) => !put.isInStore).map(write)]
}

/**
 * For each item of a changed list, the position of the old item that it is, or is an edit of;
 * -1 for a new one. Reusing the old item's text keeps a diff small.
 */
export function alignLists(before: unknown[], after: unknown[]): number[] {
  const positions = new Map<string, number[]>()
  for (const [at, item] of before.entries()) {
    const text = JSON.stringify(item)
    positions.set(text, [...(positions.get(text) ?? []), at])
  }
  const equals = after.map((item) => positions.get(JSON.stringify(item))?.shift() ?? -1)
  const used = new Set(equals)
  let next = 0
  return equals.map((equal) => {
    const position = equal >= 0 ? equal : next < before.length && !used.has(next) ? next : -1
    if (position >= 0) next = position + 1
    used.add(position)
    return position
  })
}

export function isSameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}
