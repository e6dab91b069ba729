import { expect, test } from 'vitest'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { weaknessOf } from './guidance'

test.each([
  [{ guidance: 'Two options.' }, 'lead-in'],
  [{ guidance: 'Do the following:' }, 'lead-in'],
  [{ guidance: 'Chosen option: Lunr, because;' }, 'lead-in'],
  [{ guidance: 'Fixed the code' }, 'vague'],
  [{ guidance: 'Fixed the parser.' }, 'vague'],
  [{ guidance: 'See PR #412 for details.' }, 'vague'],
  [{ guidance: 'TODO' }, 'vague'],
  [{ summary: 'Notes on the billing service.' }, 'missing'],
  [{ body: '## Problem\n\nTotals drift by a cent.' }, 'missing'],
  [{ guidance: 'Use UTC.' }, null],
  [{ guidance: 'Always return early.' }, null],
  [{ guidance: 'Run the migration in two steps.' }, null],
  [{ guidance: 'Two options:\n\n- Pin the image\n- Build it nightly' }, null],
  [{ guidance: 'Do the following:\n\n```sh\nmake clean\nmake\n```' }, null],
  [{ guidance: '合計は最後に一度だけ丸める。' }, null],
  [{ summary: 'Never deploy on a Friday.' }, null],
  [{ body: 'We keep every amount in whole cents.' }, null],
  [{ body: '## Solution\n\nRound a total once.' }, null],
])('the weakness of %j is %s', (content, weakness) => {
  expect(weaknessOf({ ...BLANK_CONTENT, title: 'Totals', ...content })).toBe(weakness)
})
