import { describe, expect, test } from 'vitest'
import { sum } from '@/lib/core/lists'
import { History } from '../changes/history'
import { fileText } from '../documents'
import type { FileCandidate, Query } from '../hit'
import { rankFiles } from '../rank-files'
import { Tally } from '../tally'
import { TextIndex } from '../text-index'
import { toFileCandidate } from './file-candidate'
import { roleOf } from './roles'

/** In a file's text, `def Owner.name` is a definition. */
function ranked(files: Record<string, string>, query: Partial<Query>) {
  const index = new TextIndex<FileCandidate>()
  for (const [path, content] of Object.entries(files)) {
    const definitions = Array.from(content.matchAll(/def (?:(\w+)\.)?(\w+)/g), (match) => ({
      name: match[2]!,
      owner: match[1] ?? null,
      kind: 'function' as const,
      lines: [1, 1] as [number, number],
    }))
    const file = { id: path, path, content, definitions }
    const tally = Tally.of(fileText(file))
    index.set(tally, toFileCandidate(file, tally))
  }
  return [
    ...rankFiles(
      { files: index, issues: new TextIndex(), history: new History() },
      { title: '', body: '', labels: [], type: '', createdAt: 0, ...query },
    ),
  ]
}

const orderOf = (...args: Parameters<typeof ranked>) => ranked(...args).map(({ item }) => item.key)

/** The files that a signal speaks for, strongest first, with its reason. */
const signalled = (name: string, ...args: Parameters<typeof ranked>) =>
  ranked(...args)
    .flatMap((hit) => hit.explain().signals.map((signal) => ({ ...signal, key: hit.item.key })))
    .filter((signal) => signal.name === name)
    .sort((a, b) => b.value - a.value)
    .map(({ key, reason }) => `${key}: ${reason}`)

const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, '']))

test('a file on the subject beats a changelog, and a long file that mentions everything', () => {
  const everything = Array.from({ length: 400 }, (_, at) => `topic${at}`).join(' ')
  const files = {
    'CHANGELOG.md': 'Fixed the refund rounding of invoices.',
    'src/all.ts': `${everything} refund rounding invoices refund rounding invoices`,
    'src/money.ts':
      'function roundRefund(invoice) { return invoice.total } // rounding, half to even',
  }
  expect(orderOf(files, { title: 'Refund rounding is wrong on invoices' })[0]).toBe('src/money.ts')
})

describe('kinds of file', () => {
  test.each([
    ['source', 'src/contest.ts src/latest/Attest.java lib/docstring.py Makefile'],
    ['test', 'tests/a.py a/test_b.py a_test.go a.spec.tsx spec/a.rb src/LedgerTest.java'],
    ['docs', 'README a/b.md docs/conf.py examples/a.js'],
    ['data', 'package.json .github/workflows/ci.yml .gitignore a/b.csv'],
  ])('%s: %s', (role, paths) => {
    expect(paths.split(' ').filter((path) => roleOf(path) !== role)).toEqual([])
  })

  const text = 'refund rounding'
  const files = { 'a/x.md': text, 'a/x.test.ts': text, 'a/x.yml': text, 'z/y.ts': text }
  test.each([
    [{ title: 'Refund rounding is wrong' }, 'z/y.ts'],
    [{ title: 'Refund rounding is wrong in a test account' }, 'z/y.ts'],
    [{ title: 'Document refund rounding' }, 'a/x.md'],
    [{ title: 'Refund rounding', labels: ['Documentation'] }, 'a/x.md'],
    [{ title: 'Flaky check of refund rounding' }, 'a/x.test.ts'],
    [{ title: 'Add tests for refund rounding' }, 'a/x.test.ts'],
    [{ title: 'Refund rounding is wrong in x.yml.' }, 'a/x.yml'],
  ])('%j puts %s first', (query, path) => {
    expect(orderOf(files, query)[0]).toBe(path)
  })
})

describe('definitions', () => {
  const files = {
    'src/a.py': 'settle settle settle twice',
    'src/b.py': 'def Ledger.settle',
    'src/c.py': 'def Till.settle def apply_discount',
  }

  test('a file that defines a name beats one that only uses it, and its parts add up', () => {
    const [best] = ranked(files, { title: 'Ledger.settle() runs twice' })
    const { score, parts, signals, factors } = best!.explain()
    expect(best).toMatchObject({ item: { key: 'src/b.py' }, shortfall: null })
    expect(sum([...parts, ...signals, ...factors].map(({ value }) => value))).toBeCloseTo(score, 9)
  })

  test('the type before a name tells its definers apart', () => {
    expect(signalled('Definition', files, { body: 'See Till#settle' })).toEqual([
      'src/c.py: defines `Till.settle`',
      'src/b.py: defines `settle`',
    ])
  })

  test('a name has to be written as it is defined', () => {
    expect(signalled('Definition', files, { title: 'Settle, and apply discount' })).toEqual([])
    expect(signalled('Definition', files, { body: 'cart.apply_discount(3)' })).toEqual([
      'src/c.py: defines `apply_discount`',
    ])
  })

  test('a word that happens to be a name is too little to show a file', () => {
    const hits = ranked(files, { title: 'Ask the landlord to settle the heating bill' })
    expect(hits.map(({ shortfall }) => shortfall !== null)).toEqual([true, true, true])
  })
})

test.each([
  ['py', 'File "/srv/shop/outer.py", line 3, in a\r\n  File "C:\\My App\\shop\\inner.py", line 9'],
  ['py', 'shop/outer.py:3: in a\nshop/inner.py:9: KeyError'],
  ['ts', '  at a (/srv/shop/inner.ts:9:1)\r\n  at async file:///srv/shop/outer.ts:3:1'],
  ['js', 'a@http://localhost:3000/shop/inner.js:9:1\n@http://localhost:3000/shop/outer.js:3:1'],
  ['java', '\tat a.B.c(inner.java:9)\n\tat a.D.e(outer.java:3)'],
  ['cs', ' at A.B(Int32 c) in C:\\shop\\inner.cs:line 9\n at A.D() in C:\\shop\\outer.cs:line 3'],
  ['go', 'main.a()\n\t/srv/shop/inner.go:9 +0x1d\nmain.b()\n\t/srv/shop/outer.go:3 +0x2'],
  ['rs', '0: a\n   at ./shop/inner.rs:9:1\n1: b\n   at ./shop/outer.rs:3:1'],
  ['rb', "shop/inner.rb:9:in 'a'\n\tfrom shop/outer.rb:3:in 'b'"],
  ['php', '#0 /srv/shop/inner.php(9): a()\n#1 /srv/shop/outer.php(3): b()'],
])('the innermost frame of a trace in %s counts most', (extension, body) => {
  const paths = [`shop/inner.${extension}`, `shop/outer.${extension}`]
  expect(signalled('Stack trace', empty(...paths.toReversed()), { body })).toEqual(
    paths.map((path) => `${path}: in the stack trace`),
  )
})

test('a frame in a library is not taken for a file of the same name', () => {
  const body = 'at a (/srv/node_modules/express/index.js:1:1)\nat b (/srv/other/router.js:1:1)'
  expect(signalled('Stack trace', empty('index.js', 'src/router.js'), { body })).toEqual([])
})

test.each([
  ['See https://example.com/shop/blob/main/src/cart/total.ts#L3', 'src/cart/total.ts'],
  ['cart/total.ts:12', 'src/cart/total.ts'],
  ['In [größe.py](x).', 'src/größe.py'],
  ['`app/[id]/page.tsx`', 'app/[id]/page.tsx'],
])('%s names %s', (body, path) => {
  const files = empty(
    'src/cart/total.ts',
    'src/tax/total.ts',
    'src/größe.py',
    'app/[id]/page.tsx',
    'app/page.tsx',
  )
  expect(signalled('Reference', files, { body })).toEqual([`${path}: the issue names it`])
})

test.each([
  ['shop.billing.tax_rate.lookup', 'src/shop/billing/tax_rate.py'],
  ['crate::billing::ledger', 'src/billing/ledger/mod.rs'],
])('the module %s is %s', (body, path) => {
  const files = empty('src/shop/billing/tax_rate.py', 'src/billing/ledger/mod.rs', 'a/ledger.rs')
  expect(signalled('Module', files, { body })).toEqual([`${path}: the module of \`${body}\``])
})

test('a file’s name counts when the title has all of it', () => {
  const files = empty('a/date-picker.ts', 'a/date-range.ts', 'picker/grid.ts')
  expect(signalled('File name', files, { title: 'The picker shows a wrong date' })).toEqual([
    'a/date-picker.ts: its name is in the title',
  ])
})
