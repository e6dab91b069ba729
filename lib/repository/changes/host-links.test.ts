import { expect, test } from 'vitest'
import { hostLinksOf } from './host-links'

const CHANGE = { commit: 'abc', pullRequest: 7 }

test.each([
  ['https://github.com/acme/shop.git\n', 'https://github.com/acme/shop', 'commit', 'pull'],
  ['https://me:hunter2@github.com/acme/shop/', 'https://github.com/acme/shop', 'commit', 'pull'],
  ['git@github.com:acme/shop.git', 'https://github.com/acme/shop', 'commit', 'pull'],
  [
    'ssh://git@gitlab.example.com:2222/acme/web/shop.git',
    'https://gitlab.example.com/acme/web/shop',
    '-/commit',
    '-/merge_requests',
  ],
  ['git@bitbucket.org:acme/shop', 'https://bitbucket.org/acme/shop', 'commits', 'pull-requests'],
])('%s leads to its host', (remote, home, commit, request) => {
  expect(hostLinksOf(remote, CHANGE)).toMatchObject({
    commit: `${home}/${commit}/abc`,
    pullRequest: `${home}/${request}/7`,
  })
})

test.each([
  '',
  '../shop',
  'file:///github.com/shop',
  'git@github.com-work:acme/shop',
  'https://example.com/shop',
])('"%s" gives no link', (remote) => expect(hostLinksOf(remote, CHANGE)).toBeNull())
