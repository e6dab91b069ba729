import { expect, test } from 'vitest'
import { replaceNames } from './replace-names'

test.each([
  [
    'settle_all',
    'pay_all',
    'settle_all(), x.settle_all. Not _settle_all, settle_all2, Other.settle_all, settle_all.py',
    'pay_all(), x.pay_all. Not _settle_all, settle_all2, Other.settle_all, settle_all.py',
  ],
  [
    'settle',
    'pay',
    'We settle by `settle` or settle().\r\n```\nsettle x\n```\nsettle x',
    'We settle by `pay` or pay().\r\n```\npay x\n```\nsettle x',
  ],
  [
    'Ledger.settle',
    'pay',
    'Ledger#settle, Ledger::settle, settle',
    'Ledger#pay, Ledger::pay, settle',
  ],
  ['Ledger.settle', 'Till.settle', 'Ledger.settle, Ledger.open', 'Till.settle, Ledger.open'],
  ['a/b.py::old_one', 'new_one', 'See a/b.py::old_one.', 'See a/b.py::new_one.'],
  ['a/b.py::one', 'c/d.py::one', 'See a/b.py::one.', 'See c/d.py::one.'],
  ['Pool.Borrow', 'Lend', '`(*Pool).Borrow`', '`(*Pool).Lend`'],
  ['pool.Drain', 'Tank.Empty', '`pool.Drain()`', '`pool.Empty()`'],
  ['$old', '$&', 'Use `$old`', 'Use `$&`'],
])('the name %s becomes %s only where it stands whole', (name, successor, text, expected) => {
  expect(replaceNames(text, [{ name, successor, isPath: false }])).toBe(expected)
})

test('a path is not replaced inside a longer one or an address, and no name is replaced twice', () => {
  const names = [
    { name: 'a/b.ts', successor: 'a/c.ts', isPath: true },
    { name: 'a/c.ts', successor: 'a/d.ts', isPath: true },
  ]
  const kept = 'x/a/b.ts a/b.tsx a/b.ts.map https://host/a/b.ts'
  expect(replaceNames(`a/b.ts:12, ./a/c.ts. ${kept}`, names)).toBe(`a/c.ts:12, ./a/d.ts. ${kept}`)
})
