import { cosine, quantise, toVector, type Vector } from './vectors'
import { WEIGHTS } from './weights'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sum } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { analyse } from './analyse'
import { worklogKeywords } from './classic/worklog-rule'
import type { EntryCandidate, IssueCandidate } from './hit'
import { markMatches } from './marked-text'
import { entryPassages } from './passages'
import { mayAnyBeShown, rankEntries } from './rank-entries'
import { rankIssues } from './rank-issues'
import { leastScore } from './relevance'
import { search } from './search'
import { TextIndex } from './text-index'

type Text = {
  title: string
  body?: string
  labels?: string[]
  day?: number
  category?: string
  vector?: Vector
}

const queryOf = ({ title, body = '', labels = [], day = 0 }: Text, type = '') => ({
  title,
  body,
  labels,
  type,
  createdAt: day * DAY_MS,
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
    passages: [{ hash: key, vector: text.vector ?? null }],
    category: text.category ?? '',
  }
  index.set({ title, tags: labels.join(' '), body }, item as IssueCandidate & EntryCandidate)
}

function indexOf(texts: Text[]) {
  const index = new TextIndex<IssueCandidate & EntryCandidate>()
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
        const { score, parts, signals, factors } = hit.explain()
        expect(score).toBe(hit.score)
        expect(sum([...parts, ...signals, ...factors].map(({ value }) => thousandths(value)))).toBe(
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

test('pruning gives the order of an exhaustive pass, with meaning and without', () => {
  const vector = fc.int8Array({ minLength: 6, maxLength: 6 }).map(toVector)
  const embedded = fc.tuple(text, vector).map(([fields, vector]) => ({ ...fields, vector }))
  const library = fc.array(embedded, { minLength: 450, maxLength: 500 })
  fc.assert(
    fc.property(library, embedded, fc.boolean(), (texts, query, isHybrid) => {
      const index = indexOf(texts)
      const meaning = isHybrid ? { vector: query.vector, baseline: 0.1 } : undefined
      const rank = (accept: (issue: IssueCandidate) => boolean) => [
        ...rankIssues(index, { ...queryOf(query), meaning }, accept),
      ]
      // A candidate that is ranked alone has no rival to be pruned by.
      const exhaustive = index.items().flatMap((item) => rank((other) => other === item))
      const pruned = rank(() => true)
      expect(pruned.map(({ score }) => score)).toEqual(
        exhaustive.map(({ score }) => score).sort((a, b) => b - a),
      )
      expect(new Set(pruned.map(({ item }) => item))).toEqual(
        new Set(exhaustive.map(({ item }) => item)),
      )
    }),
    { seed: 3, numRuns: 8 },
  )
})

test('scoring one entry alone never rules out one that the whole ranking would show', () => {
  const vector = fc.int8Array({ minLength: 6, maxLength: 6 }).map(toVector)
  const embedded = fc.tuple(text, vector).map(([fields, vector]) => ({ ...fields, vector }))
  const verdicts = new Set<boolean>()
  fc.assert(
    fc.property(fc.array(embedded, { minLength: 5 }), embedded, (texts, asked) => {
      const index = indexOf(texts)
      const query = { ...queryOf(asked), meaning: { vector: asked.vector, baseline: 0.1 } }
      for (const { item, shortfall } of rankEntries(index, query)) {
        const may = mayAnyBeShown(index, query, [item.key])
        verdicts.add(may)
        expect(may || shortfall !== null).toBe(true)
      }
    }),
    { seed: 5 },
  )
  expect(verdicts.size).toBe(2)
})

test('packed vectors give the cosine of their floats, at any length', () => {
  const floats = (length: number) =>
    fc.array(fc.integer({ min: -99, max: 99 }), { minLength: length, maxLength: length })
  const pair = fc
    .integer({ min: 1, max: 40 })
    .chain((length) => fc.tuple(floats(length), floats(length)))
  fc.assert(
    fc.property(pair, ([a, b]) => {
      const exact =
        sum(a.map((value, at) => value * b[at]!)) / (Math.hypot(...a) * Math.hypot(...b) || 1)
      expect(cosine(toVector(quantise(a)), toVector(quantise(b)))).toBeCloseTo(exact, 1)
    }),
    { seed: 4 },
  )
})

test('an unsaved item leaves no trace, also when it is enough for a compaction', () => {
  const index = indexOf([{ title: 'Stripe webhook retries' }, { title: 'Webhook secrets' }])
  const scores = () =>
    issueHits(index, { title: 'Stripe webhook' }).map(({ item, score }) => [item.key, score])
  const before = scores()
  const unsaved = index.withUnsaved(['1', '3'], () => {
    for (let edit = 0; edit < 150; edit += 1) put(index, '1', { title: 'Other' })
    put(index, '3', { title: 'Stripe' })
    return scores()
  })
  expect(unsaved.map(([key]) => key).sort()).toEqual(['2', '3'])
  expect(scores()).toEqual(before)
})

test.each([
  ['Same as #2.', 'SHOP-2'],
  ['see shop-2', 'SHOP-2'],
  ['https://example.com/shop/issues/2', 'SHOP-2'],
  ['#1 /var/www/a.php(3): run()\n#2 {main}', undefined],
  ['```\necho #2\n```\nborder: 1px solid #2', undefined],
  ['After 2 retries, &#2;', undefined],
])('"%s" names %s', (body, named) => {
  const index = indexOf([])
  put(index, 'SHOP-2', { title: 'Unrelated words' })
  const [hit] = rankIssues(
    index,
    { ...queryOf({ title: 'Crash', body }), key: 'SHOP-9' },
    () => true,
  )
  expect(hit?.item.key).toBe(named)
})

test('the ids of a pasted log do not crowd out the words that match', () => {
  const ids = Array.from({ length: 200 }, (_, at) => `req${at}x`).join(' ')
  const query = { title: 'Payments broken', body: `Stripe webhook signature rejected\n${ids}` }
  const known = { title: 'Stripe webhook signature is rejected' }
  for (const index of [indexOf([known]), indexOf([known, query])]) {
    const [best] = rankIssues(index, { ...queryOf(query), key: '2' }, ({ key }) => key !== '2')
    expect(best?.explain().parts).toHaveLength(4)
  }
})

test('passages cover a text that has no spaces, and have no markup', () => {
  const passages = entryPassages({ title: 'T', tags: '', body: `**Steps:** ${'汉'.repeat(700)}` })
  expect(passages.map(({ length }) => length)).toEqual([603, 108])
  expect(passages[0]).toMatch(/^T\nSteps: 汉/)
})

test('the words behind a score are marked as they are written, in both texts', () => {
  const query = {
    title: 'Ledger reconcilliation',
    body: 'No match here. The useDateRange hook breaks 用户身份.',
  }
  const hit = { title: 'Reconciliation of LEDGERS', body: 'Pick a date.\n验证用户身份之前' }
  const [best] = rankEntries(indexOf([hit]), queryOf(query))
  const marked = (text: typeof hit) => {
    const { title, excerpts } = markMatches(text, best!.explain())
    expect(title.map((piece) => piece.text).join('')).toBe(text.title)
    return [title, ...excerpts]
      .flat()
      .filter(({ isMatch }) => isMatch)
      .map((piece) => piece.text)
  }
  expect(marked(query)).toEqual(['Ledger', 'reconcilliation', 'Date', '用户身份'])
  expect(marked(hit)).toEqual(['Reconciliation', 'LEDGERS', 'date', '用户身份'])
})

test('matched sentences are shown without their Markdown', () => {
  const hit = { title: 'Ledgers', body: '## Ledger\n- **Close** the `ledger` first' }
  const [best] = rankEntries(indexOf([hit]), queryOf({ title: 'Ledger' }))
  const { excerpts } = markMatches(hit, best!.explain())
  expect(excerpts.map((pieces) => pieces.map(({ text }) => text).join(''))).toEqual([
    'Ledger',
    'Close the ledger first',
  ])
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
  const factors = issueHits(index, { title, labels: ['A'] }).map((hit) => hit.explain().factors[0])
  expect(factors).toMatchObject([
    { multiplier: 1 + WEIGHTS.labels / 2 },
    { multiplier: Number((4 ** -WEIGHTS.time).toFixed(3)) },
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

test('the score that a file needs rises with the number of candidates', () => {
  const sizes = [0, 10, 600, 10_000, 100_000]
  expect(sizes.map((size) => leastScore('files', size))).toEqual([0.12, 0.17, 0.29, 0.35, 0.35])
})

test.each([
  ['src/a.ts', 'Import from src/a.ts only'],
  ["don't", "Don't retry a declined card"],
  ['C++', 'Linker order in C++ builds'],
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
