import type { Candidate } from '../hit'
import type { IndexedDocument, TextIndex } from '../text-index'
import { dot, type Passage, type Vector } from '../vectors'

export type Embedded = Candidate & { passages: Passage[] }

const ROWS_PER_PAGE = 1024

const tables = new WeakMap<object, VectorTable>()

/** Each slot's cosine with `query`, by its nearest passage; 0 where there is none. */
export function cosinesBySlot(index: TextIndex<Embedded>, query: Vector): Float32Array {
  // A compacted index has new slots, and so gets a new table.
  const table = tables.get(index.slots) ?? new VectorTable(index.slots, query.packed.length)
  tables.set(index.slots, table)
  return table.compare(query)
}

/** A copy of an index's vectors in rows, which is read faster than scattered objects are. */
class VectorTable {
  private readonly pages: Int32Array[] = []
  private readonly rowSlots: number[] = []
  private readonly rowNorms: number[] = []
  private slotsSeen = 0
  /** Slots that were vacant, or lacked a vector, when last looked at. */
  private unfilled: number[] = []

  constructor(
    private readonly slots: (IndexedDocument<Embedded> | undefined)[],
    private readonly width: number,
  ) {}

  compare({ packed, norm }: Vector): Float32Array {
    while (this.slotsSeen < this.slots.length) this.unfilled.push(this.slotsSeen++)
    this.unfilled = this.unfilled.filter((slot) => !this.fill(slot))

    const { pages, rowSlots, rowNorms, width } = this
    const cosines = new Float32Array(this.slots.length)
    if (packed.length !== width) return cosines
    for (let row = 0; row < rowSlots.length; row += 1) {
      const page = pages[Math.floor(row / ROWS_PER_PAGE)]!
      const cosine = dot(packed, page, (row % ROWS_PER_PAGE) * width) / (norm * rowNorms[row]!)
      const slot = rowSlots[row]!
      if (cosine > cosines[slot]!) cosines[slot] = cosine
    }
    return cosines
  }

  private fill(slot: number): boolean {
    const vectors = this.slots[slot]?.item.passages.map(({ vector }) => vector)
    if (!vectors?.every((vector) => vector !== null)) return false
    for (const { packed, norm } of vectors) {
      if (packed.length !== this.width) continue
      const place = this.rowSlots.length % ROWS_PER_PAGE
      if (place === 0) this.pages.push(new Int32Array(ROWS_PER_PAGE * this.width))
      this.pages.at(-1)!.set(packed, place * this.width)
      this.rowSlots.push(slot)
      this.rowNorms.push(norm)
    }
    return true
  }
}
