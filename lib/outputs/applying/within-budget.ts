import type { Applies } from '@/lib/model/applies'
import { QUOTE_LENGTHS } from '@/lib/outputs/building/brief-item'

/** An entry with its advice at one length. Nothing if that advice relies on what is gone. */
export type ItemAt = (length: number) => Applies['entries']

export const LENGTHS = QUOTE_LENGTHS.slice(3)
/** Enough to see why an entry is listed, when there is no room for all its names. */
const FEW_NAMES = 3

/**
 * Shortens the advice and the lists of names, and then drops the last items of whichever list takes
 * more room. The outdated entries that are dropped are counted.
 */
export async function withinBudget(
  items: ItemAt[],
  allOutdated: Applies['outdated'],
  budget: number,
): Promise<Applies> {
  let entries: Applies['entries'] = []
  for (const length of LENGTHS) {
    entries = items.flatMap((itemAt) => itemAt(length))
    const whole = { entries, outdated: allOutdated }
    if (await fits(whole, budget)) return whole
  }

  // No item has fewer than ten tokens, so those past that count need not be tried.
  const outdated = allOutdated
    .slice(0, Math.ceil(budget / 10))
    .map((entry) => ({ ...entry, names: entry.names.slice(0, FEW_NAMES) }))
  for (;;) {
    const moreOutdated = allOutdated.length - outdated.length
    const reply = { entries, outdated, ...(moreOutdated > 0 && { moreOutdated }) }
    if (await fits(reply, budget)) return reply
    if (JSON.stringify(entries).length > JSON.stringify(outdated).length) entries.pop()
    else outdated.splice(-Math.ceil(outdated.length / 20))
  }
}

async function fits(reply: Applies, budget: number): Promise<boolean> {
  const text = JSON.stringify(reply)
  // No token is shorter than a byte, and the tokenizer is slow to load.
  if (Buffer.byteLength(text) <= budget) return true
  return (await import('@/lib/core/count-tokens')).fitsIn(text, budget)
}
