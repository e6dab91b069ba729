import { expect, test } from 'vitest'
import { pullRequestOf, readMergeLine } from './merge-message'
import { issuesInBranch, issuesInMessage, revertsIn } from './references'

test.each([
  ['Fixes #12', ['closes 12']],
  ['closed: #1, #2 and #3, but see #4', ['closes 1', 'closes 2', 'closes 3', 'mentions 4']],
  ['Fix issue 12', ['closes 12']],
  ['This does not fix #12', ['mentions 12']],
  ['Partial fix for #12', ['mentions 12']],
  ['[SHOP-12] Resolves SHOP-13.', ['mentions shop-12', 'closes shop-13']],
  ['WL-0MMOZ6TIA01KH496: Keep it', ['mentions wl-0mmoz6tia01kh496']],
  ['Retry (bd-a3f8.1), as in bd-xyz', ['mentions bd-a3f8.1', 'mentions bd-xyz']],
  ['Closes https://github.com/Acme/Shop/issues/12', ['closes 12']],
  ['Fixes other/tool#12', ['closes other/tool#12']],
  ['See https://acme.example/browse/SHOP-4', ['mentions shop-4']],
  ['Track auth_20250101', ['mentions auth_20250101']],
  ['See PR #12, https://example.com/a-1#12, &#12; #12ab and max_size', []],
])('%s', (message, expected) => {
  const found = issuesInMessage(message, 'acme/shop').map(({ kind, target }) => `${kind} ${target}`)
  expect([...new Set(found)]).toEqual(expected)
})

test.each([
  ['12-slow-export', '12', true],
  ['fix/issue_12', '12', true],
  ['feature/SHOP-12-export', 'shop-12', true],
  ['feature/SHOP-12_export', 'shop-12', true],
  ['feature/SHOP-12-export', '12', false],
  ['feature/SHOP-123', 'shop-12', false],
  ['patch-1', '1', false],
  ['release/12', '12', false],
  ['12.x', '12', false],
  ['2024-01-05-notes', '2024', false],
])('the branch %s names %s: %s', (branch, id, isNamed) => {
  expect(issuesInBranch(branch).some(({ target }) => target === id)).toBe(isNamed)
})

test.each([
  ['Merge pull request #7 from acme/fix/a', '', 7, 'fix/a'],
  ["Merge branch 'a' into 'main'", 'Title\n\nSee merge request acme/shop!7', 7, 'a'],
  ['Merged in fix/a (pull request #7)', '', 7, 'fix/a'],
  ['Merged PR 7: Title', '', 7, null],
  ['Auto merge of #7 - acme:a, r=lead', '', 7, 'a'],
  ["Merge remote-tracking branch 'origin/main'", '', null, 'main'],
  ['Merge the two lists (#7)', '', 7, null],
])('%s names its pull request and branch', (subject, body, number, branch) => {
  expect(pullRequestOf(subject, body)).toBe(number)
  expect(readMergeLine(subject)?.branch ?? null).toBe(branch)
})

test('a message that refuses a revert is none', () => {
  expect(revertsIn('Keep it', 'We do not revert abc1234.')).toEqual([])
  expect(revertsIn('Revert abc1234', '')).toEqual([{ kind: 'reverts', target: 'abc1234' }])
})
