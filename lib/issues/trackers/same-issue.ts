/** A CSV gives times without their zone. */
const ZONES_APART_MS = 26 * 3_600_000

interface Likeness {
  title: string
  createdAt: Date | null
}

/** Whether an issue in a tracker and one from a file, which both have this key, are the same. */
export function isSameIssue(key: string, one: Likeness, other: Likeness): boolean {
  // Any tracker has an issue 12, but few have a SHOP-12.
  const allowedMs = /^\d+$/.test(key) ? 0 : ZONES_APART_MS
  const apartMs = Math.abs(Number(one.createdAt) - Number(other.createdAt))
  return one.title === other.title || apartMs <= allowedMs
}
