import { expect, test } from 'vitest'
import { hashOf } from '@/lib/core/hash'
import { sum } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { changeText, issueText } from '../documents'
import type { IssueCandidate, Query } from '../hit'
import { TextIndex } from '../text-index'
import { toChangeCandidate, type IndexedChange } from './change-candidate'
import { History } from './history'
import { ownChangeTest } from './own-changes'
import { rankChanges } from './rank-changes'

const NOW = 4000 * DAY_MS
const EXPORT = 'Catalogue export times out for large shops'
const OTHERS = ['Round refunds to cents', 'Retry webhooks', 'Export the orders', 'Add a large logo']
const commitOf = (text: string) => Buffer.from(hashOf(text)).toString('hex').slice(0, 40)
const fixes = (target: string) => ({ references: [{ kind: 'closes', target }] })
const names = (...targets: string[]) => ({
  references: targets.map((target) => ({ kind: 'mentions', target })),
})

/** A change's id is its title. */
function changeOf({ title = '', ...given }: Partial<IndexedChange>): IndexedChange {
  return {
    ...{ id: title, commit: commitOf(title), position: 1, title, body: '', files: [] },
    ...{ committedAt: new Date(NOW), isByBot: false, isBulk: false, revertedBy: null },
    ...{ isPartlyReverted: false, references: [], ...given },
  }
}

function projectOf(changes: Partial<IndexedChange>[], titles: Record<string, string> = {}) {
  const past = { history: new History(), issues: new TextIndex<IssueCandidate>() }
  for (const change of [...OTHERS.map((title) => ({ title })), ...changes].map(changeOf))
    past.history.set(changeText(change), toChangeCandidate(change))
  for (const [key, title] of Object.entries(titles)) {
    past.issues.set(issueText({ title, ownText: '', labels: [] }), {
      ...{ id: key, key, sourceId: null, names: [key], labels: [], isOpen: false },
      ...{ parentKey: null, dependencies: [], passages: [], createdAt: NOW },
    })
  }
  const hits = (query: Partial<Query>) => {
    const isOwn = ownChangeTest(past, query.key)
    const whole = { title: '', body: '', labels: [], type: '', createdAt: NOW, ...query }
    return [...rankChanges(past, whole, (change) => !isOwn(change))]
  }
  const shown = (query: Partial<Query>) =>
    hits(query).flatMap(({ item, shortfall }) => (shortfall ? [] : item.id))
  return { hits, shown }
}

test('an old commit with almost the title is shown, under a long description, and weak matches are not', () => {
  const title = 'Fix catalogue export timing out for large shops'
  const { shown } = projectOf([{ title, committedAt: new Date(0) }])
  const body = Array.from({ length: 200 }, (_, at) => `frame${at} failed`).join('\n')
  expect(shown({ title: EXPORT, body })).toEqual([title])
  expect(shown({ title: 'The password form has a large border' })).toEqual([])
})

test('a fix is found through its issue, whose verdict it follows, and never for that issue itself', () => {
  const { hits, shown } = projectOf([{ title: 'Stream rows', ...fixes('12') }], { 12: EXPORT })
  const title = 'Large catalogue export times out'
  expect(shown({ title })).toEqual(['Stream rows'])
  const [{ score, explain, chance }] = hits({ title })
  const { parts, signals, factors } = explain()
  const linked = { name: 'Linked issue', reason: 'it fixes #12, which is like this one' }
  expect(signals).toMatchObject([linked])
  expect(chance!.parts.at(-1)).toMatchObject(linked)
  expect(sum([...parts, ...signals, ...factors].map(({ value }) => value))).toBeCloseTo(score)

  const no = [{ name: 'An answer', reason: 'it is not relevant', value: -9, rulesOut: true }]
  for (const id of ['12', 'Stream rows'])
    expect(shown({ title, opinions: new Map([[id, no]]) })).toEqual([])
  expect(shown({ title: EXPORT, key: '12' })).toEqual([])
})

test('naming an issue counts for less beside its fix, and among many issues', () => {
  const { hits } = projectOf(
    [
      { title: 'Merged', ...names('1', '2', '3') },
      { title: 'Noted', ...names('1') },
      { title: 'Streamed', ...fixes('1') },
    ],
    { 1: EXPORT, 2: 'Dark mode', 3: 'Gift cards' },
  )
  const ids = hits({ title: EXPORT }).map(({ item }) => item.id)
  expect(ids.filter((id) => !OTHERS.includes(id))).toEqual(['Streamed', 'Noted', 'Merged'])
})

test('a commit that the text names is shown, and a link to a file at that commit names none', () => {
  const [merge, inBranch] = [commitOf('Tidy'), commitOf('a branch')]
  const { shown } = projectOf([
    { title: 'Tidy', merged: [{ commit: inBranch }], committedAt: new Date(0) },
  ])
  for (const id of [merge.slice(0, 7), inBranch, `https://host/acme/shop/commit/${merge}`])
    expect(shown({ title: 'Crash', body: `Bisected to ${id}.` }), id).toEqual(['Tidy'])
  for (const id of [`https://host/acme/shop/blob/${merge}/a.ts`, `${merge.slice(0, 7)}fff`])
    expect(shown({ title: 'Crash', body: `See ${id}` }), id).toEqual([])
})

test('a number is a pull request’s, unless it is written as an issue’s that there is', () => {
  const isNamed = (body: string, issues = {}) =>
    projectOf([{ title: 'Tidy', pullRequest: 42 }], issues)
      .hits({ title: 'Crash', body })
      .some(({ item }) => item.id === 'Tidy')
  expect(isNamed('Since #42')).toBe(true)
  expect(isNamed('Since #42', { 42: 'Dark mode' })).toBe(false)
  expect(isNamed('Since PR #42', { 42: 'Dark mode' })).toBe(true)
})

test.each([
  [{ isByBot: true }, 'a bot made it'],
  [{ isBulk: true }, 'it changed many files at once'],
  [{ files: [{ path: 'CHANGELOG.md' }] }, 'it is only a release, or its notes'],
  [{ revertedBy: 'abc' }, 'a later change took it back'],
  [{ committedAt: new Date(NOW - 90 * DAY_MS) }, 'made 90 days apart'],
])('a change with %o counts for less', (given, reason) => {
  const { hits } = projectOf([
    { title: EXPORT, id: 'less', commit: '0', ...given },
    { title: EXPORT },
  ])
  const [first, second] = hits({ title: EXPORT })
  expect([first.item.id, second.item.id]).toEqual([EXPORT, 'less'])
  expect(second.explain().factors[0]).toMatchObject({ reason })
})

test('a release is told by a title that says no more', () => {
  const isRelease = (title: string) => toChangeCandidate(changeOf({ title })).isRelease
  const releases = [
    'v1.2.0',
    'chore(release): 2.3.1 [skip ci]',
    'Bump the version to 1.2',
    'Preparing release version 4.6.9',
  ]
  const work = [
    'Release the lock after 1.5 seconds',
    'Fix the release script',
    'Update zod to 4.1.0',
  ]
  expect([...releases, ...work].filter(isRelease)).toEqual(releases)
})
