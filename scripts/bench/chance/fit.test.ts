import { expect, test } from 'vitest'
import { START } from '@/lib/ranking/chance/weights'
import { seeded } from '../random'
import { chanceFor, fit, weightsWithout } from './fit'

function examplesBy(weights: Record<string, number>, from: string) {
  const random = seeded(5)
  return Array.from({ length: 4000 }, () => {
    const amounts = {
      [START]: 1,
      Score: 2 * random() - 1,
      'Number of candidates': 4 * random(),
      Named: random() < 0.3 ? 3 : 0,
    }
    const example = { from, weight: 1, amounts, helps: false }
    return { ...example, helps: random() < chanceFor(example, weights) }
  })
}

test('fitting finds the weights that made the examples, and leaves a source out', () => {
  const truth = { [START]: -1, Score: 3, 'Number of candidates': -0.5 }
  const own = examplesBy(truth, 'own')
  const fitted = fit(own, 'issues', 'lexical')
  for (const [name, weight] of Object.entries(truth))
    expect(Math.abs(fitted[name]! - weight)).toBeLessThan(0.25)

  const mixed = [...own, ...examplesBy({ ...truth, Score: -3 }, 'other')]
  expect(weightsWithout('other', mixed, 'issues', 'lexical').issues.lexical).toEqual(fitted)
})
