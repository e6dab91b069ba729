import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { givingWay } from './give-way'

test('a long loop lets other work run before it ends, and misses no item', async () => {
  const seen: (number | string)[] = []
  void nextTurn().then(() => seen.push('other work'))
  for await (const item of givingWay([1, 2, 3])) {
    seen.push(item)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
  }
  expect(seen).toEqual([1, 'other work', 2, 3])
})
