import { expect, test } from 'vitest'
import { hasShared, sharedPath } from '@/lib/testing/files'
import { measureRecall } from './measure-recall'

test.skipIf(!hasShared)(
  'cairn rank finds the duplicate in the top three for 62% of jquery-ui',
  () => {
    const recall = measureRecall(sharedPath('corpora/jquery-ui'))
    expect(recall.queries).toBe(1101)
    expect(recall.recallAt3).toBeGreaterThanOrEqual(0.62)
  },
)
