import { expect, test } from 'vitest'
import { github } from './github-provider'

test.each([
  ['acme/shop', '', 'https://api.github.com'],
  ['https://github.com/acme/shop/issues/4', '', 'https://api.github.com'],
  ['git@github.com:acme/shop.git', '', 'https://api.github.com'],
  ['https://git.example.com/acme/shop', '', 'https://git.example.com/api/v3'],
  ['acme/shop', 'https://git.example.com/api/v3/', 'https://git.example.com/api/v3'],
  ['acme/shop', 'https://acme.ghe.com', 'https://api.acme.ghe.com'],
])('%s at "%s" is located', (name, url, apiUrl) => {
  expect(github.locate({ name, url, allowsBacklinks: false })).toEqual({
    name: 'acme/shop',
    apiUrl,
  })
})

test.each(['shop', 'acme/..', '../user', 'acme/shop?x=1'])('%s is no repository', (name) => {
  expect(() => github.locate({ name, url: '', allowsBacklinks: false })).toThrow('owner/name')
})

test.each([
  ['Ask @lead or @acme/ops', 'Ask `@lead` or `@acme/ops`'],
  ['Like #4, GH-5 and acme/web#6', 'Like `#4`, `GH-5` and `acme/web#6`'],
  ['See https://github.com/acme/web/pull/7', 'See `https://github.com/acme/web/pull/7`'],
  ['@one@two #12@three #4#5', '`@one@two` `#12@three` `#4#5`'],
  ['Mail ops@example.com about `@Inject`', 'Mail ops@example.com about `@Inject`'],
  ['\\`@lead\\`', '\\` `@lead`\\`'],
])('"%s" notifies nobody', (loud, quiet) => {
  const { suppressMentions } = github.textRules({
    webUrl: 'https://github.com/a/b',
    settings: { name: 'a/b', url: '', allowsBacklinks: false },
  })
  expect([suppressMentions(loud), suppressMentions(quiet)]).toEqual([quiet, quiet])
})

test.each([
  [{ issue: { number: 4 } }, ['4']],
  [{ sub_issue: { number: 5 }, parent_issue: { number: 4 } }, ['5']],
  [{ blocked_issue: { number: 6 }, blocking_issue: { number: 4 } }, ['6']],
  [{ issue: { number: 4, pull_request: {} } }, []],
  [{ issue: { number: 4 }, repository: { id: 142 } }, []],
  [{ zen: 'A ping' }, []],
])('the delivery %j names the issues %j', (sent, issueIds) => {
  const delivery = { headers: new Headers(), payload: { repository: { id: 42 }, ...sent } }
  const project = { name: 'a/b', source: 'api.github.com/42', webUrl: 'https://github.com/a/b' }
  expect(github.webhook.read(delivery, project).issueIds).toEqual(issueIds)
})
