import { unique } from '@/lib/core/lists'
import { ANSWER_LABELS } from '@/lib/model/answer'
import { shortCommit } from '@/lib/model/change'
import type { HitType } from '@/lib/model/hit-types'
import type { Adjustments } from '@/lib/model/stored-publication'
import { overrules } from '@/lib/outputs/opinions/ruling-out'
import type { Candidate } from '@/lib/ranking/hit'
import type { TextIndex } from '@/lib/ranking/text-index'
import type { OutputContext } from './output'

export const NO_ADJUSTMENTS: Adjustments = { pinned: [], excluded: [] }

/** How adjustments and addresses name a hit. */
export function hitId({ type, key }: { type: HitType; key: string }): string {
  return `${type}:${key}`
}

/** How people are shown a hit's id. */
export function shownKey({ type, key }: { type: HitType; key: string }): string {
  return type === 'change' ? shortCommit(key) : key
}

/** The adjustments that concern one list of hits. */
export interface ListAdjustments<Item> {
  pinned: Item[]
  excluded: Item[]
  /** Why, for those of them that an answer keeps out. */
  ruledOut?: ReadonlyMap<string, string>
}

/** Pinning cannot bring in what `accept` refuses, such as an entry that is not served. */
export function adjustmentsFor<Item extends Candidate>(
  { adjustments = NO_ADJUSTMENTS, subject }: OutputContext,
  type: HitType,
  index: TextIndex<Item>,
  accept: (item: Item) => boolean = () => true,
): ListAdjustments<Item> {
  const itemsNamed = (ids: string[]): Item[] =>
    unique(ids)
      .filter((id) => id.startsWith(`${type}:`))
      .flatMap((id) => index.named(id.slice(type.length + 1))?.item ?? [])
      .filter(accept)
  const ruledOut = new Map(
    subject.ruledOut
      ?.filter((judgement) => overrules(judgement, adjustments.pinned))
      .flatMap(({ pinId, answer, actorName }) =>
        itemsNamed([pinId]).map(({ id }) => [id, `${ANSWER_LABELS[answer]}, says ${actorName}`]),
      ),
  )
  const answered = [...ruledOut.keys()].flatMap((id) => index.get(id) ?? [])
  const excluded = unique([...itemsNamed(adjustments.excluded), ...answered])
  return {
    pinned: itemsNamed(adjustments.pinned).filter((item) => !excluded.includes(item)),
    excluded,
    ruledOut,
  }
}
