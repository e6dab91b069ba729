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

test.each([
  [
    'Two options.\n\n- Pin the image by digest\n- Build it nightly',
    'Two options: Pin the image by digest; Build it nightly.',
  ],
  [
    'Do the following:\n\n1. Drain the queue\n2. Stop the worker',
    'Do the following: Drain the queue; Stop the worker.',
  ],
  [
    'We chose Lunr, because\n\n* it is small\n* it stems words',
    'We chose Lunr, because: it is small; it stems words.',
  ],
  ['We chose Lunr, because it comes out best (see below).', 'We chose Lunr.'],
  [
    'Two related features were added.\n\n### Cache\n\nCache each clone by its branch.',
    'Cache each clone by its branch.',
  ],
  ['Fixed the code.\n\n## Prevention\n\nRound a total once.', 'Round a total once.'],
  [
    '### 1. Set the timeout after the app is made\n\n```py\na()\nb()\n```',
    'Set the timeout after the app is made.',
  ],
  ['Fixed the code.', ''],
  ['As follows:\n\n```py\na()\nb()\n```', ''],
])('the guidance under a Solution of %j is %j', (solution, guidance) => {
  const body = `## Problem\n\nTotals drift by a cent.\n\n## Solution\n\n${solution}`
  expect(derivedFrom(body).guidance).toBe(guidance)
})
