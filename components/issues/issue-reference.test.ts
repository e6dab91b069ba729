import { expect, test } from 'vitest'
import { isIssueReference } from './issue-reference'

test.each([
  ['#12', true],
  ['shop-12', true],
  ['UTF-8', false],
  ['https://github.com/acme/shop/issues/12', true],
  ['https://acme.atlassian.net/browse/SHOP-12', true],
  ['https://acme.atlassian.net/jira/boards/1?selectedIssue=SHOP-12', true],
  ['https://linear.app/acme/issue/SHOP-12/checkout-hangs', true],
  ['https://example.com/docs', false],
  ['SHOP-12 again', false],
])('%s names an issue: %s', (text, isOne) => {
  expect(isIssueReference(text, ['SHOP'])).toBe(isOne)
})
