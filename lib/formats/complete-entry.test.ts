import { expect, test } from 'vitest'
import { completeEntry } from './complete-entry'

const derivedFrom = (body: string) =>
  completeEntry({ sourceId: null, content: { kind: 'solution', title: 'Drift', body } }).content

test.each([
  ['Last verified: 2026-06-20\n\nTotals drift. Round once.', 'Totals drift.'],
  ['> **Note:** This is a retrospective.\n\nTotals drift.', 'Totals drift.'],
  ['Note: totals drift.', 'Note: totals drift.'],
  ['**Date:** 2026-06-20\n\nTotals drift.', 'Totals drift.'],
  ['Rounding twice:\n\n- loses cents\n- fails audits', 'Rounding twice: loses cents; fails audits'],
  ['Every job began the same way:\n\n```sh\nset -e\n```', 'Every job began the same way.'],
])('the summary of %j is %j', (body, summary) => {
  expect(derivedFrom(body).summary).toBe(summary)
})

test('a path that climbs out of the write-up’s folder names no file of the repository', () => {
  expect(derivedFrom('See ../../CHANGELOG.md and lib/total.ts.').files).toEqual(['lib/total.ts'])
})
