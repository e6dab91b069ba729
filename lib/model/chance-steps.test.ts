import { expect, test } from 'vitest'
import { chanceOf } from './chance'
import { explainShortfall, stepsOf } from './chance-steps'

const chanceFrom = (values: Record<string, number>) =>
  chanceOf(
    Object.entries(values).map(([name, value]) => ({ name, reason: `it is ${name}`, value })),
  )

test('parts that change nothing are no steps, and the last step still ends on the chance', () => {
  const chance = chanceFrom({ start: 0, young: 0, weak: -0.4, rare: 0.04, short: 0.04 })
  expect(chance.value).toBe(0.42)
  expect(stepsOf(chance)).toMatchObject([
    { name: 'start', soFar: 0.5 },
    { name: 'weak', soFar: 0.42 },
  ])
})

test.each([
  [{ start: -2, rare: 3, weak: -0.2, long: -0.8 }, 'What held it back most: it is long.'],
  [{ start: -2, weak: -0.2, long: -0.8 }, 'Too little speaks for it, and it is long.'],
  [
    { start: -2, rare: 2, young: 0 },
    'Its chance is 50%, and it needs 60%. Too little speaks for it.',
  ],
])('the shortfall of %o is put in words', (values, words) => {
  expect(explainShortfall(chanceFrom(values), 0.6)).toContain(words)
})
