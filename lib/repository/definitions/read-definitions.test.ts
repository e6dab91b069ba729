import { expect, test } from 'vitest'
import { withDefinitions } from './read-definitions'

const definitionsOf = async (path: string, content: string) =>
  (await withDefinitions({ path, content })).definitions

const namesIn = async (path: string, content: string) =>
  (await definitionsOf(path, content))
    .map(({ name, owner }) => (owner ? `${owner}.${name}` : name))
    .join(' ')

test.each([
  [
    'a.ts',
    `import { imported } from 'b'
    export const LIMIT = 3, { destructured } = imported
    export interface Books { close(): void }
    type Money = number
    export abstract class Ledger { total = 0; #round = () => 1; settle() { const local = 1 } }
    export const refund = async () => { const local = { key: 1 } }
    // function commented() {}`,
    'LIMIT Books Books.close Money Ledger Ledger.total Ledger.#round Ledger.settle refund',
  ],
  ['a.tsx', 'export function Page() { return <p>function text() {}</p> }', 'Page'],
  [
    'a.js',
    `const fs = require('fs');
    (function () {
      var local = 1
      function Ledger() { this.total = 0 }
      Ledger.prototype.settle = function () {}
      widget('tabs', { delay: 3, refresh: function () {}, open() {} })
    })()`,
    'Ledger Ledger.settle refresh open',
  ],
  [
    'a.py',
    'LIMIT = 3\nos.debug = True\nclass Ledger:\n  rate: int = 1\n  @cached\n  async def settle(self):\n    local = 1\ndef größe(): pass\n',
    'LIMIT Ledger Ledger.rate Ledger.settle größe',
  ],
  [
    'a.go',
    'package a\nconst Limit = 3\ntype Ledger[T any] struct{}\nfunc (l *Ledger[T]) Settle() { var local int }\nfunc Refund() {}\n',
    'Limit Ledger Ledger.Settle Refund',
  ],
  [
    'a.rs',
    'const LIMIT: u8 = 3; struct Ledger<T>(T); trait Books { fn close(); } impl<T> Books for Ledger<T> { fn close() { let local = 1; } } fn refund() {}',
    'LIMIT Ledger Books Books.close Ledger.close refund',
  ],
  [
    'A.java',
    'class Ledger { static final int LIMIT = 3; void settle() { int local = 1; } enum State { OPEN } }',
    'Ledger Ledger.LIMIT Ledger.settle Ledger.State State.OPEN',
  ],
  [
    'A.CS',
    'namespace Shop; class Ledger { const int Limit = 3; int Total { get { var local = 1; return local; } } void Settle() { var local = 1; } }',
    'Ledger Ledger.Limit Ledger.Total Ledger.Settle',
  ],
  [
    'a.rb',
    'module Shop\n  class Books::Ledger\n    LIMIT = 3\n    def settle!\n      local = 1\n    end\n    def self.open; end\n  end\nend\n',
    'Shop Shop.Ledger Ledger.LIMIT Ledger.settle! Ledger.open',
  ],
  [
    'a.php',
    '<p>Text</p><?php class Ledger { const LIMIT = 3; function settle() { $local = 1; } } function refund() {}',
    'Ledger Ledger.LIMIT Ledger.settle refund',
  ],
  ['a.md', 'function refund() {}', ''],
])('%s defines its own names, and no local or imported one', async (path, content, names) => {
  expect(await namesIn(path, content)).toBe(names)
})

test('a definition has its kind and its lines, whatever the line ends', async () => {
  const content = '// 😀\r\nclass Ledger {\r\n  settle() {\r\n  }\r\n}\r\nconst LIMIT = 3'
  expect(await definitionsOf('a.js', content)).toEqual([
    { name: 'Ledger', kind: 'type', owner: null, lines: [2, 5] },
    { name: 'settle', kind: 'function', owner: 'Ledger', lines: [3, 4] },
    { name: 'LIMIT', kind: 'value', owner: null, lines: [6, 6] },
  ])
})

test('broken code gives what can be read, and files that come at once get their own names', async () => {
  expect(
    await Promise.all([
      namesIn('a.py', 'def settle(): pass\n<<<<<<< HEAD\ndef (:\n'),
      namesIn('b.js', `function refund() {}\nx = ${'['.repeat(20_000)}`),
      namesIn('c.js', 'function close() {}'),
    ]),
  ).toEqual(['settle', 'refund', 'close'])
})
