import { expect, test } from 'vitest'
import { hasShared, sharedPath } from '@/lib/testing/files'
import { readSamples, scoreOn } from './distilling'

test.skipIf(!hasShared)('the built-in distiller keeps its precision and recall', async () => {
  const { labelled, proposed, right } = await scoreOn(await readSamples(sharedPath('samples')), [
    'first',
    'samples',
  ])
  expect(proposed).toBeGreaterThanOrEqual(25)
  expect(right / proposed).toBeGreaterThanOrEqual(0.8)
  expect(right / labelled).toBeGreaterThanOrEqual(0.4)
})
