import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sum } from '@/lib/core/lists'
import { analyse } from './analyse'
import { worklogKeywords } from './classic/worklog-rule'
import type { EntryCandidate, IssueCandidate } from './hit'
import { rankEntries } from './rank-entries'
import { DAY, rankIssues } from './rank-issues'
import { thresholdFor } from './relevance'
import { search } from './search'
import { TextIndex } from './text-index'

type Text = { title: string; body?: string; labels?: string[]; day?: number; category?: string }

const queryOf = ({ title, body = '', labels = [], day = 0 }: Text, type = '') => ({
  title,
  body,
  labels,
  type,
  createdAt: day * DAY,
})

function put(index: TextIndex<IssueCandidate & EntryCandidate>, key: string, text: Text) {
  const { title, body, labels, createdAt } = queryOf(text)
  const item = {
    id: key,
    key,
    sourceId: null,
    labels,
    createdAt,
    isServed: true,
    category: text.category ?? '',
  }
  index.set(key, { title, tags: labels.join(' '), body }, item as IssueCandidate & EntryCandidate)
}

function indexOf(texts: Text[]) {
  const index = new TextIndex<IssueCandidate & EntryCandidate>({ phrases: true })
  texts.forEach((text, at) => put(index, String(at + 1), text))
  return index
}

const issueHits = (index: ReturnType<typeof indexOf>, text: Text) => [
  ...rankIssues(index, queryOf(text), () => true),
]
const thousandths = (value: number) => Math.round(value * 1000)

const word = fc.constantFrom(
  ...'token refresh cache webhook stripe use set the useDateRange src/auth/refresh.ts 用户身份 deadlock'.split(
    ' ',
  ),
)
const words = (maxLength: number) =>
  fc.array(word, { minLength: 1, maxLength }).map((list) => list.join(' '))
const text = fc.record({
  title: words(4),
  body: words(25),
  labels: fc.subarray(['bug', 'ui', 'cache']),
  day: fc.nat(900),
})

test('the parts and factors of every hit add up to its score', () => {
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 12 }), text, (texts, query) => {
      const index = indexOf([...texts, query])
      for (const hit of [...issueHits(index, query), ...rankEntries(index, queryOf(query))]) {
        const { score, parts, factors } = hit.explain()
        expect(score).toBe(hit.score)
        expect(sum([...parts, ...factors].map(({ value }) => thousandths(value)))).toBe(
          thousandths(score),
        )
      }
    }),
    { seed: 1, numRuns: 150 },
  )
})

test('an index that was edited ranks exactly like one built afresh', () => {
  const edits = fc.array(fc.tuple(fc.nat(5), fc.option(text)), { minLength: 150, maxLength: 200 })
  fc.assert(
    fc.property(edits, text, (steps, query) => {
      const [edited, fresh] = [indexOf([]), indexOf([])]
      for (const [key, value] of steps) {
        if (value) put(edited, String(key), value)
        else edited.delete(String(key))
      }
      for (const [key, value] of new Map(steps)) if (value) put(fresh, String(key), value)
      const scores = (index: typeof fresh) =>
        issueHits(index, query).map(({ item, score }) => [item.key, score])
      expect(scores(edited)).toEqual(scores(fresh))
    }),
    { seed: 2, numRuns: 25 },
  )
})

test('identifiers and paths are indexed whole and in parts', () => {
  expect(
    analyse('See src/ui/date-picker.tsx, useDateRange and C++').map((token) => token.word),
  ).toEqual([
    ...['see', 'src/ui/date-picker.tsx', 'date-picker.tsx', 'src', 'ui', 'date', 'picker', 'tsx'],
    ...['useDateRange', 'use', 'date', 'range', 'c++'],
  ])
})

test('shared labels raise a score and distance in time lowers it, by the documented factors', () => {
  const title = 'Refund webhook rejected'
  const index = indexOf([
    { title, day: 90 },
    { title, labels: ['a', 'b'] },
  ])
  const factors = issueHits(index, { title, labels: ['A'] }).map((hit) => hit.explain().factors)
  expect(factors).toMatchObject([
    [{ multiplier: 1.125 }],
    [{ multiplier: Number((4 ** -0.2).toFixed(3)) }],
  ])
})

test('ties break by id, past the first batch too', () => {
  const index = indexOf(Array.from({ length: 100 }, () => ({ title: 'Same title' })))
  expect(issueHits(index, { title: 'Same title' }).map(({ item }) => Number(item.key))).toEqual(
    Array.from({ length: 100 }, (_, at) => at + 1),
  )
})

describe('a small library', () => {
  const library = indexOf([
    { title: 'Use one set of colours', body: 'Set them in the theme and use them everywhere.' },
    {
      title: 'Idempotent webhook handlers',
      body: 'Stripe delivers events twice.',
      category: 'API',
    },
    { title: 'Reconciliation runs nightly', body: 'The ledger is compared with payouts.' },
  ])
  const shown = (query: Text, type?: string) =>
    [...rankEntries(library, queryOf(query, type))].filter((hit) => !hit.shortfall)

  test('does not match on everyday words, or on one chance word', () => {
    expect(shown({ title: 'Which font to use', body: 'We should set one and use it.' })).toEqual([])
    expect(shown({ title: 'Office party', body: 'Nightly.' })).toEqual([])
  })

  test("matches on its subject, and favours the category that suits the issue's type", () => {
    const [hit, ...others] = shown({ title: 'Handle the Stripe refund webhook' }, 'integration')
    expect([hit?.item.key, others]).toEqual(['2', []])
    expect(hit?.explain().factors).toContainEqual(
      expect.objectContaining({ name: 'Category', multiplier: 1.1 }),
    )
  })

  test('matches near spellings, and says so', () => {
    const [hit] = shown({ title: 'Ledger reconcilliation is wrong' })
    expect(hit?.explain().parts).toContainEqual(
      expect.objectContaining({ term: 'reconcilliation', match: 'near-spelling' }),
    )
  })
})

test('the threshold rises with the number of candidates', () => {
  expect([0, 10, 600, 10_000].map(thresholdFor)).toEqual([0.12, 0.12, 0.16, 0.2])
})

test.each([
  ['src/a.ts', 'Import from src/a.ts only'],
  ["don't", "Don't retry a declined card"],
  ['2026-03-14', 'The outage of 2026-03-14'],
  ['idempoten', 'Idempotency keys'],
  ['in', 'Indexes first'],
  ['termnal', 'Terminal status'],
  ['dealdock', 'A deadlock in repricing'],
])('searching for %s finds "%s"', (typed, title) => {
  const index = indexOf([{ title: 'Something else in src/b.ts, 2026-04-15' }, { title }])
  expect(search([{ index, weight: 1 }], typed)[0]?.item.key).toBe('2')
})

test("find-related's keywords go by frequency, then the alphabet, without numbers or short words", () => {
  const keywords = worklogKeywords(
    queryOf({ title: 'Café export', body: 'The CSV export of 2026 is zero' }),
  )
  expect(keywords).toEqual(['export', 'caf', 'csv', 'zero'])
})
