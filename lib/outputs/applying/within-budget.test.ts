import { expect, test } from 'vitest'
import { tokensIn } from '@/lib/core/count-tokens'
import { withinBudget } from './within-budget'

const items = ['K001', 'K002', 'K003'].map((id) => (length: number) => [
  { id, title: 'Locks', guidance: 'Hold the lock. '.repeat(99).slice(0, length), reason: 'Cited.' },
])
const outdatedOf = (count: number, names: number) =>
  Array.from({ length: count }, (_, at) => ({
    id: `K${100 + at}`,
    title: 'Settle under the lock',
    names: Array.from({ length: names }, (_, name) => `shop/part${name}.py`),
  }))

test('a reply that fits is whole', async () => {
  const outdated = outdatedOf(2, 5)
  const reply = await withinBudget(items, outdated, 5000)
  expect(Object.keys(reply)).toEqual(['entries', 'outdated'])
  expect(reply.outdated).toEqual(outdated)
})

test.each([150, 500, 2000])('a change that outdates thousands fits %i tokens', async (budget) => {
  const reply = await withinBudget(items, outdatedOf(3000, 40), budget)
  expect(tokensIn(JSON.stringify(reply))).toBeLessThanOrEqual(budget)
  expect(reply.entries[0]?.id).toBe('K001')
  expect(reply.outdated[0]).toEqual(outdatedOf(1, 3)[0])
  expect(reply.outdated.length + reply.moreOutdated!).toBe(3000)
})
