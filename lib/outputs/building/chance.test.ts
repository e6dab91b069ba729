import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sum } from '@/lib/core/lists'
import { thresholdAt } from '@/lib/model/chance'
import { selectHits } from './select-hits'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { rankIssues } from '@/lib/ranking/rank-issues'
import { TextIndex } from '@/lib/ranking/text-index'
import { likeliestFirst, thresholdFor } from '@/lib/ranking/chance/by-chance'

function indexOf(texts: string[][]) {
  const index = new TextIndex()
  for (const [at, [title = '', body = '']] of texts.entries()) {
    const key = `K${String(at + 1).padStart(3, '0')}`
    const item = { id: key, key, labels: [], category: '', createdAt: 0, isServed: true }
    index.set({ title, tags: '', body }, { ...item, passages: [] })
  }
  return index
}

const queryOf = (title: string, body = '') => ({ title, body, labels: [], type: '', createdAt: 0 })
const shownOf = (ranking) => [...ranking].filter((hit) => !hit.shortfall).map((hit) => hit.item.key)

const SUBJECTS = 'invoice ledger avatar sitemap captcha locale cursor quota banner coupon'.split(
  ' ',
)
const filler = (seed: string) => Array.from({ length: 150 }, (_, at) => `${seed}${at}`).join(' ')
/** Every entry has the project's jargon, and a subject of its own. */
const LIBRARY = [
  [
    'Workers outlive a deploy',
    `The dispatcher pipeline keeps stale workers. Drain them on SIGTERM. ${filler('w')}`,
  ],
  ...SUBJECTS.map((subject) => [`The ${subject} in the dispatcher pipeline`, filler(subject)]),
]

test('the words of a subject are shown, and a project’s jargon is not', () => {
  const shown = (title: string, body: string) =>
    shownOf(rankEntries(indexOf(LIBRARY), queryOf(title, body)))
  expect(shown('Stale workers after a deploy', 'The dispatcher pipeline ignores SIGTERM.')).toEqual(
    ['K001'],
  )
  expect(shown('Colour the dispatcher pipeline chart', 'Its legend is hard to read.')).toEqual([])
})

test('many entries on the very subject do not hide each other', () => {
  const copies = SUBJECTS.map((subject) => [
    `Stripe webhook signature, ${subject}`,
    filler(subject),
  ])
  expect(
    shownOf(rankEntries(indexOf(copies), queryOf('Stripe webhook signature rejected'))),
  ).toHaveLength(10)
})

test('an entry is shown for being named', () => {
  expect(shownOf(rankEntries(indexOf(LIBRARY), queryOf('Totals are off', 'See K003.')))).toEqual([
    'K003',
  ])
})

test('an opinion lifts a hit from far down the shortlist, and only that one is chosen', () => {
  const opinions = new Map([['K009', [{ name: 'Useful', reason: 'said so', value: 6 }]]])
  const query = { ...queryOf('Colour the dispatcher pipeline chart'), opinions }
  const [first, second] = selectHits(rankEntries(indexOf(LIBRARY), query), 3)
  expect([first!.hit.item.key, first!.leftOutBecause]).toEqual(['K009', null])
  expect(second!.leftOutBecause).toMatch(/^Below the threshold/)
})

test('the parts give the chance, which alone decides; a doubtful hit is never shown', () => {
  const words = fc
    .array(fc.constantFrom(...SUBJECTS, 'use', 'set'), { minLength: 1, maxLength: 5 })
    .map((list) => list.join(' '))
  const texts = fc.array(fc.tuple(words, words), { minLength: 1, maxLength: 25, size: 'max' })
  const verdicts = new Set<string>()
  fc.assert(
    fc.property(texts, words, fc.integer({ min: 25, max: 300 }), (library, title, percent) => {
      const index = indexOf(library)
      const query = { ...queryOf(title), strictness: { issues: percent, entries: percent } }
      const lists = {
        entries: rankEntries(index, query),
        issues: rankIssues(index, query, () => true),
      }
      for (const [searched, ranking] of Object.entries(lists)) {
        const hits = [...likeliestFirst(ranking)]
        expect(hits.map(({ item }) => item.key).sort()).toEqual(
          [...ranking].map(({ item }) => item.key).sort(),
        )
        for (const { chance, shortfall, isPossible } of hits) {
          const exact = 1 / (1 + Math.exp(-sum(chance!.parts.map(({ value }) => value))))
          expect(Math.abs(chance!.value - exact)).toBeLessThanOrEqual(0.01)
          expect(shortfall === null).toBe(chance!.value >= thresholdFor(searched, index, query))
          verdicts.add(`${shortfall ? 'left out' : 'shown'}${isPossible ? ', possible' : ''}`)
        }
      }
    }),
    { seed: 1, numRuns: 60 },
  )
  expect([...verdicts].sort()).toEqual(['left out', 'left out, possible', 'shown'])
})

test('strictness moves the threshold as the docs say', () => {
  expect([25, 50, 100, 200, 300].map((percent) => thresholdAt(0.6, percent))).toEqual([
    0.02, 0.16, 0.6, 0.92, 0.98,
  ])
})
