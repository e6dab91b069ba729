export const FIELDS = ['title', 'tags', 'body'] as const
export type Field = (typeof FIELDS)[number]

/** How often a term occurs in each field of one document, packed into a small integer. */
export type TermCounts = number

const LAYOUT: Record<Field, { shift: number; max: number }> = {
  title: { shift: 0, max: 0xff },
  tags: { shift: 8, max: 0xff },
  body: { shift: 16, max: 0x3fff },
}

export const titleCount = (counts: TermCounts): number => counts & 0xff
export const tagCount = (counts: TermCounts): number => (counts >> 8) & 0xff
export const bodyCount = (counts: TermCounts): number => counts >> 16
export const isOnlyInBody = (counts: TermCounts): boolean => (counts & 0xffff) === 0

/** Adds one occurrence. A count stops at its maximum, long after it has stopped mattering. */
export function withOccurrence(counts: TermCounts, field: Field): TermCounts {
  const { shift, max } = LAYOUT[field]
  return ((counts >> shift) & max) === max ? counts : counts + (1 << shift)
}

/** The counts that one field holds, with the others at zero. */
export function onlyIn(counts: TermCounts, field: Field): TermCounts {
  const { shift, max } = LAYOUT[field]
  return counts & (max << shift)
}
