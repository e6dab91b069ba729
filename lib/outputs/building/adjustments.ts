import { unique } from '@/lib/core/lists'
import type { Adjustments } from '@/lib/model/stored-publication'
import type { Candidate } from '@/lib/ranking/hit'
import type { TextIndex } from '@/lib/ranking/text-index'

export const NO_ADJUSTMENTS: Adjustments = { pinned: [], excluded: [] }

/** How adjustments and addresses name a hit. */
export function hitId({ type, key }: { type: 'entry' | 'issue' | 'file'; key: string }): string {
  return `${type}:${key}`
}

/** The adjustments that concern one list of hits. */
export interface ListAdjustments<Item> {
  pinned: Item[]
  excluded: Item[]
}

/** Pinning cannot bring in what `accept` refuses, such as an entry that is not served. */
export function adjustmentsFor<Item extends Candidate>(
  adjustments: Adjustments = NO_ADJUSTMENTS,
  type: 'entry' | 'issue' | 'file',
  index: TextIndex<Item>,
  accept: (item: Item) => boolean = () => true,
): ListAdjustments<Item> {
  const itemsNamed = (ids: string[]): Item[] =>
    unique(ids)
      .filter((id) => id.startsWith(`${type}:`))
      .flatMap((id) => index.named(id.slice(type.length + 1))?.item ?? [])
      .filter(accept)
  const excluded = itemsNamed(adjustments.excluded)
  return {
    pinned: itemsNamed(adjustments.pinned).filter((item) => !excluded.includes(item)),
    excluded,
  }
}
