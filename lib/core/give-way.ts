import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 4
/** A turn of the event loop that is this short had nothing else to do. */
const IDLE_TURN_MS = 0.2
/** So that long work still gets on while the server is busy. */
const LONGEST_WAIT_MS = 100

/** Lets requests go first. A page takes many turns, and would otherwise wait in each of them. */
export async function giveWay(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS
  for (let start = performance.now(); start < deadline; start = performance.now()) {
    await nextTurn()
    if (performance.now() - start < IDLE_TURN_MS) return
  }
}

/** The items, for a loop that would otherwise hold up the server. */
export async function* givingWay<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let sliceStart = performance.now()
  for (const item of items) {
    yield item
    if (performance.now() - sliceStart < SLICE_MS) continue
    await giveWay()
    sliceStart = performance.now()
  }
}
