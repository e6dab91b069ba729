import type { TextIndex } from '../text-index'
import { cosine, type Meaning, type Passage } from '../vectors'
import { cosinesBySlot, type Embedded } from './vector-table'

/** How alike documents and a query are: 0 for unrelated text, and 1 for the same, with any model. */
interface Likeness<Item> {
  /** By each document's nearest passage. */
  bySlot: Float32Array
  ofOpening(slot: number): number
  best(accept: (item: Item) => boolean): number
}

interface Scan {
  meaning: Meaning
  revision: number
  likeness: Float32Array
}

/** An issue's three outputs are asked for together, and compare the same vectors. */
const lastScans = new WeakMap<TextIndex, Scan>()

/** With `onlySlots`, every other document counts as unrelated. */
export function likenessAmong<Item extends Embedded>(
  index: TextIndex<Item>,
  meaning: Meaning,
  onlySlots?: number[],
): Likeness<Item> {
  const { slots } = index
  const ofPassage = (passage?: Passage): number =>
    passage?.vector
      ? aboveBaseline(Math.fround(cosine(meaning.vector, passage.vector)), meaning)
      : 0

  const bySlot = onlySlots ? new Float32Array(slots.length) : scan(index, meaning)
  for (const slot of onlySlots ?? [])
    bySlot[slot] = Math.max(0, ...slots[slot]!.item.passages.map(ofPassage))

  return {
    bySlot,
    ofOpening: (slot) => ofPassage(slots[slot]?.item.passages[0]),
    best(accept) {
      let best = 0
      for (let slot = 0; slot < bySlot.length; slot += 1) {
        const item = bySlot[slot]! > best && slots[slot]?.item
        if (item && accept(item)) best = bySlot[slot]!
      }
      return best
    },
  }
}

function scan(index: TextIndex<Embedded>, meaning: Meaning): Float32Array {
  const last = lastScans.get(index)
  if (last?.meaning.vector === meaning.vector && last.revision === index.revision)
    return last.likeness

  const likeness = cosinesBySlot(index, meaning.vector)
  for (let slot = 0; slot < likeness.length; slot += 1)
    likeness[slot] = aboveBaseline(likeness[slot]!, meaning)
  lastScans.set(index, { meaning, revision: index.revision, likeness })
  return likeness
}

function aboveBaseline(cosine: number, { baseline }: Meaning): number {
  return Math.max(cosine - baseline, 0) / (1 - baseline)
}
