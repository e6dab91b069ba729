import { expect, test } from 'vitest'
import { hasShared, sharedPath } from '@/lib/testing/files'
import { byWordsAlone, scoreOn } from './score'
import { readTexts } from './texts'

test.skipIf(!hasShared)('the built-in distiller keeps its precision and recall', async () => {
  const texts = await readTexts([sharedPath('samples')])
  const { labelled, proposed, right } = await scoreOn(texts, ['first', 'samples'], byWordsAlone)
  expect(proposed).toBeGreaterThanOrEqual(25)
  expect(right / proposed).toBeGreaterThanOrEqual(0.75)
  expect(right / labelled).toBeGreaterThanOrEqual(0.65)
})
