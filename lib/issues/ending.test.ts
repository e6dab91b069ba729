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

test.each([
  [{}, "I don't think this is a duplicate of #12", 'Closed'],
  [{}, 'Is this a duplicate of #12?', 'Closed'],
  [{}, 'Duplicate of #12?', 'Closed'],
  [{}, '#40 was closed as a duplicate of #7', 'Closed'],
  [{}, 'Thanks. Closing as a duplicate of #12.', 'Duplicate of SHOP-12'],
  [{}, '*** This bug has been marked as a duplicate of bug 12 ***', 'Duplicate of SHOP-12'],
  [{ resolution: 'Duplicate' }, 'This is a duplicate of #12', 'Duplicate of SHOP-12'],
  [{ resolution: 'Completed' }, 'Duplicate of #12', 'Duplicate of SHOP-12'],
  [{ resolution: 'Fixed' }, 'Duplicate of #12', 'Fixed'],
  [{ resolution: 'Fixed' }, '#40 was closed as a duplicate of #7', 'Fixed'],
  [{ resolution: 'Fixed', labels: ['duplicate', 'wontfix'] }, '', 'Fixed'],
  [{ labels: ['duplicate-detection'] }, '', 'Closed'],
  [{ labels: ['duplicate'] }, '', 'Duplicate'],
])('%j with the last comment %j ended as %s', (issue, comment, label) => {
  expect(ended(issue, comment).label).toBe(label)
})

test.each([
  ['Duplicate rows are removed before the insert', 'Closed', 'Fixed'],
  ['No longer crashes after the null check', 'Closed', 'Fixed'],
  ['Invalid dates are rejected', 'Closed', 'Fixed'],
  ['Not merged', 'Closed', 'Closed'],
  ['PR was never merged', 'Closed', 'Closed'],
  ['Additional info needed', 'Closed', 'Closed'],
  ['PR #4 merged to main', 'Fixed', 'Fixed'],
  ['Closed as not planned', 'Not done', 'Not done'],
  ['No longer needed', 'No longer needed', 'No longer needed'],
  ['Superseded by #4', 'Not done', 'Not done'],
])('the resolution %j is %s, and with the status “completed” %s', (resolution, ...labels) => {
  const labelWith = (status: string) => ended({ resolution, status }).label
  expect(['closed', 'completed'].map(labelWith)).toEqual(labels)
})

test('a resolution that Cairn cannot read is quoted', () => {
  expect(ended({ resolution: 'Timed out' })).toMatchObject({ label: 'Closed', quote: 'Timed out.' })
})
