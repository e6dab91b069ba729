import { expect, test } from 'vitest'
import { endingOf } from './ending'

const CLOSED_AT = new Date('2026-03-01')
const CLOSED = {
  ...{ key: 'SHOP-9', state: 'closed' as const, status: 'closed', type: 'bug', labels: [] },
  ...{ resolution: '', duplicateOf: null, closedAt: CLOSED_AT },
}
const ended = (issue: object, ...comments: string[]) =>
  endingOf(
    { ...CLOSED, ...issue },
    comments.map((body) => ({ body, createdAt: CLOSED_AT })),
  )

test.each([
  [{ state: 'open', status: 'in-progress' }, 'open', 'Still open'],
  [{ resolution: 'Completed' }, 'done', 'Fixed'],
  [{ status: 'completed', type: 'feature' }, 'done', 'Done'],
  [{ resolution: "Won't Fix" }, 'declined', "Won't Fix"],
  [{ resolution: 'Not planned' }, 'declined', 'Not planned'],
  [{ labels: ['wontfix'] }, 'declined', 'wontfix'],
  [
    { status: 'completed', resolution: 'Not needed, as the report has a filter' },
    'declined',
    'Not done',
  ],
  [{ resolution: 'Duplicate' }, 'duplicate', 'Duplicate'],
  [{ duplicateOf: 'SHOP-2' }, 'duplicate', 'Duplicate of SHOP-2'],
  [{ status: 'completed', resolution: 'Duplicate of #4.' }, 'duplicate', 'Duplicate of SHOP-4'],
  [{}, 'closed', 'Closed'],
])('%j ended as %s: %s', (issue, outcome, label) => {
  expect(ended(issue)).toMatchObject({ outcome, label })
})

test('the quote says what was done, and passes over the paperwork', () => {
  const fix = 'Fixed by putting every worker in a job object on Windows.'
  expect(ended({ resolution: `PR #4 merged. ${fix}` }).quote).toBe(fix)
  expect(ended({ resolution: 'PR #4 merged to main' }, 'Thanks!', fix).quote).toBe(fix)
  expect(ended({}, 'Thanks!', 'I see this on Windows too, with two workers.').quote).toBe('')
})

test('what was said long after it closed, or denies a duplicate, is not how it ended', () => {
  const late = {
    body: 'We changed the billing provider last week.',
    createdAt: new Date('2026-06-01'),
  }
  expect(endingOf(CLOSED, [late]).quote).toBe('')
  expect(ended({ resolution: 'Fixed' }, 'This is not a duplicate of #4.').outcome).toBe('done')
})
