import { expect, test } from 'vitest'
import { toChangeCandidate, type IndexedChange } from '../changes/change-candidate'
import { History } from '../changes/history'
import { changeText, fileText } from '../documents'
import type { FileCandidate, Query } from '../hit'
import { rankFiles } from '../rank-files'
import { Tally } from '../tally'
import { TextIndex } from '../text-index'
import { toFileCandidate } from './file-candidate'

const TITLE = 'Refund rounding is wrong'
const PATHS = ['src/a.ts', 'src/b.ts']

type Made = Partial<IndexedChange> & { title: string }

const touching = (...paths: string[]) => ({ files: paths.map((path) => ({ path })) })

/** Two files that words cannot tell apart, one that has none of them, and changes to the second. */
function ranked(changes: Made[], until?: number, opinions?: Query['opinions']) {
  const files = new TextIndex<FileCandidate>()
  for (const path of [...PATHS, 'src/mail.ts']) {
    const content = PATHS.includes(path) ? 'refund rounding' : 'send letter'
    const file = { id: path, path, content, definitions: [] }
    const tally = Tally.of(fileText(file))
    files.set(tally, toFileCandidate(file, tally))
  }
  const history = new History()
  for (const [at, made] of changes.entries()) {
    const commit = String(at + 1).repeat(40)
    const change = {
      ...{ id: commit, commit, position: at + 1, body: '', committedAt: new Date(at + 1) },
      ...{ isByBot: false, isBulk: false, revertedBy: null, isPartlyReverted: false },
      ...{ references: [], ...touching('src/b.ts'), ...made },
    }
    history.set(changeText(change), toChangeCandidate(change))
  }
  const query = { title: TITLE, body: '', labels: [], type: '', createdAt: 0, opinions }
  return [...rankFiles({ files, issues: new TextIndex(), history }, query, { until })]
}

const scoresOf = (...args: Parameters<typeof ranked>) =>
  ranked(...args).map(({ item, score }) => [item.key, score])

test('the file that a similar change touched beats one that is as busy', () => {
  const [best] = ranked([
    { title: 'Fix the rounding of refunds' },
    { title: 'Tidy', ...touching('src/a.ts') },
  ])
  expect(best!.item.key).toBe('src/b.ts')
  expect(best!.explain().signals).toMatchObject([
    { name: 'Similar changes', reason: 'touched by the similar change `1111111`' },
  ])
})

test.each<[string, Partial<IndexedChange>]>([
  ['by a bot', { isByBot: true }],
  ['of many files', touching('src/b.ts', ...Array.from({ length: 30 }, (_, at) => `${at}.ts`))],
  ['that only reformats', { isBulk: true }],
  ['that was reverted', { revertedBy: 'f'.repeat(40) }],
  ['that is not merged', { position: null }],
  ['from after a dated query', { committedAt: new Date(100) }],
])('a change %s counts for nothing', (_, change) => {
  expect(scoresOf([{ title: TITLE, ...change }], 100)).toEqual(scoresOf([]))
})

test('a change that someone ruled out is no reason', () => {
  const answer = { name: 'Not relevant', reason: '', value: -8, rulesOut: true }
  const hits = ranked([{ title: TITLE }], undefined, new Map([['1'.repeat(40), [answer]]]))
  expect(hits.map((hit) => hit.explain().signals)).toEqual([[], []])
})

test('a similar change counts less in a thin history', () => {
  const others = Array.from({ length: 60 }, () => ({ title: 'Tidy', ...touching('src/mail.ts') }))
  const valueAmong = (changes: Made[]) =>
    ranked([...changes, { title: TITLE }])[0]!.explain().signals[0]!.value
  expect(valueAmong([])).toBeLessThan(valueAmong(others) / 10)
})

test('recent work lifts a file that matches, and brings in none that does not', () => {
  const busy = Array.from({ length: 5 }, () => ({ title: 'Tidy', ...touching('src/mail.ts') }))
  const hits = ranked([{ title: 'Tidy' }, ...busy])
  expect(hits.map(({ item }) => item.key)).toEqual(['src/b.ts', 'src/a.ts'])
  expect(hits[0]!.explain().factors).toContainEqual(
    expect.objectContaining({ reason: '1 of the last 6 changes worked on it' }),
  )
})
