import { expect, test } from 'vitest'
import { lessonOfFix, lessonOfRevert } from './find-lesson'
import { notesOf } from './read-message'
import { LEAST_WORTH } from './worth'

const CAUSE =
  'The driver returns `numeric` as a string, so adding two totals silently joined them and the invoice was wrong.'
const REMEDY = 'Parse each total with `toMinor()` before summing the invoice.'

function contentOf(title: string, body: string, find = lessonOfFix) {
  return notesOf({ title, body }, true).flatMap((note) => find(note)?.finding.content ?? [])[0]
}

test.each([
  ['Fix wrong totals on the invoice (#41)', 'error', 'Wrong totals on the invoice'],
  ['SHOP-12: fix wrong totals on the invoice', 'error', 'Wrong totals on the invoice'],
  ['fix(billing): parse totals before summing', 'solution', 'billing: parse totals before summing'],
  ['Fix the invoice to sum totals. Fixes #7', 'solution', 'Fix the invoice to sum totals'],
])('%s is titled without its ids', (subject, kind, title) => {
  expect(contentOf(subject, `${CAUSE}\n\n${REMEDY}\n\nAdd a test.\n\nFixes #7`)).toEqual({
    kind,
    title,
    guidance: `${CAUSE} ${REMEDY}`,
  })
})

test('wrapped lines are joined, ids are left out, and code stays code in Markdown', () => {
  const body = `Calling __init__ twice (see 1bad433d) leaked the first
Pool, because nothing closes a pool that is replaced.

This commit closes the old pool before it opens another.`
  expect(contentOf('Fix leaked pool after a reload', body)?.guidance).toBe(
    'Calling `__init__` twice leaked the first Pool, because nothing closes a pool that is replaced. The fix closes the old pool before it opens another.',
  )
})

test('of a merged branch, the commit that explains itself gives the title', () => {
  const body = `Add a test\n\nFix wrong totals on the invoice\n\n${CAUSE}\n\n${REMEDY}\n\nTidy imports`
  expect(contentOf('Billing work', body)?.title).toBe('Wrong totals on the invoice')
})

test.each([
  ['no remedy', 'Fix wrong totals on the invoice', CAUSE],
  ['no cause', 'Fix wrong totals on the invoice', REMEDY],
  ['a guess', 'Fix wrong totals on the invoice', `Perhaps t${CAUSE.slice(1)}\n\n${REMEDY}`],
  ['a slip', 'Fix wrong totals on the invoice', `${CAUSE} It was a typo.\n\n${REMEDY}`],
  [
    'a pointer',
    'Fix wrong totals on the invoice',
    `${CAUSE}\n\nParse each invoice total as shown below.`,
  ],
  [
    'a vague remedy',
    'Fix wrong totals on the invoice',
    `${CAUSE}\n\nInvoice totals are now summed in a better way.`,
  ],
  [
    'a missing check',
    'Fix wrong totals on the invoice',
    `${CAUSE}\n\nAdd a null check to each invoice total.`,
  ],
  ['only a goal', 'Avoid wrong totals on the invoice', CAUSE],
  ['a title that was cut', 'Fix wrong totals in invoice(', `${CAUSE}\n\n${REMEDY}`],
  ['a chore', 'ci: fix wrong totals on the invoice', `${CAUSE}\n\n${REMEDY}`],
  ['a feature', 'Add totals to the invoice', `${CAUSE}\n\n${REMEDY}`],
  ['a list of work', 'Fix totals, dates and the invoice', `${CAUSE}\n\n${REMEDY}`],
  ['another subject', 'Fix flickering menu on phones', `${CAUSE}\n\n${REMEDY}`],
])('nothing is learned from %s', (_, title, body) => {
  expect(contentOf(title, body)).toBeUndefined()
})

test('a revert is kept with its reason, unless that says nothing against the change', () => {
  const reason =
    'This change broke refunds, because the gateway rejects a batch that mixes two currencies.'
  const of = (title: string, why: string) =>
    contentOf(title, `This reverts commit ${'a1'.repeat(20)}.\n\n${why}`, lessonOfRevert)

  expect(of('Revert "Send refunds in one batch (#9)"', reason)).toEqual({
    kind: 'anti-pattern',
    title: 'Tried and reverted: Send refunds in one batch',
    guidance:
      '“Send refunds in one batch” was reverted. The change broke refunds, because the gateway rejects a batch that mixes two currencies. Weigh that before trying it again.',
  })
  expect(of('Revert "Send refunds in one batch"', 'It broke the build.')).toBeUndefined()
  expect(of('Revert "Send refunds in one batch"', `Pushed by accident. ${reason}`)).toBeUndefined()
  expect(of('Revert refunds to single requests', reason)).toBeUndefined()
})

test.each([
  [
    'Revert "Send refunds in one batch"',
    'This broke the gateway:\nhttps://example.com/issues/4\n\nIt rejects a batch that mixes two currencies, and drops every refund in that batch.',
    'This broke the gateway. It rejects a batch that mixes two currencies',
  ],
  [
    'Revert passing raw totals to the gateway',
    'Turns out that the gateway reads a total as it is given, and not in minor units.',
    'Passing raw totals to the gateway was reverted. Turns out that',
  ],
])('%s keeps its reason', (title, body, guidance) => {
  expect(contentOf(title, body, lessonOfRevert)?.guidance).toContain(guidance)
})

test('a remedy keeps the rest of its paragraph, and a power keeps its stars', () => {
  const remedy = `${REMEDY} A total over 2**53 is refused.`
  const content = contentOf('Fix wrong totals on the invoice', `${CAUSE}\n\n${remedy}`)
  expect(content?.guidance?.replaceAll('`', '')).toBe(`${CAUSE} ${remedy}`.replaceAll('`', ''))
})

test('a lesson is worth less if it leaves out how its message opens', () => {
  const worthOf = (body: string) =>
    lessonOfFix(notesOf({ title: 'Fix wrong totals on the invoice', body }, false)[0]!)!.worth
  expect(worthOf(`${CAUSE}\n\n${REMEDY}`)).toBeGreaterThan(LEAST_WORTH)
  expect(worthOf(`It is as in #12.\n\n${CAUSE}\n\n${REMEDY}`)).toBeLessThan(LEAST_WORTH)
})

test('of a squash, only the first commit is read', () => {
  const own = `* Fix wrong totals on the invoice\n\n${CAUSE}\n\n${REMEDY}`
  const lessonsIn = (body: string) =>
    notesOf({ title: 'Billing work', body }, false).flatMap((note) => lessonOfFix(note) ?? [])
  expect(lessonsIn(`${own}\n\n* Tidy imports`)).toHaveLength(1)
  expect(lessonsIn(`* Add an invoice\n\n${own}`)).toEqual([])
})
