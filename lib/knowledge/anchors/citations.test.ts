import { expect, test } from 'vitest'
import { nameDefinedIn } from '@/lib/repository/names/defined-in-line'
import { findCitations } from './citations'

const fenced = (code: string, language = 'python') => `\`\`\`${language}\n${code}\n\`\`\``

function standingOf(markdown: string, name = 'old_settle') {
  const found = findCitations(markdown).find((citation) => citation.name === name)
  if (!found) return 'not cited'
  return found.isSaidToBeGone || !found.isCurrent ? 'past' : 'current'
}

test.each([
  ['Call `old_settle()` first.', 'current'],
  ['Call old_settle first.', 'current'],
  ['Do not skip it. Call `old_settle` -> it returns the total.', 'current'],
  ["Don't call `post`; use `old_settle`.", 'current'],
  ["Don't call `old_settle`; use `post`.", 'past'],
  ['`old_settle`: Removed the second lock.', 'current'],
  ['We removed the lock from `old_settle`.', 'current'],
  [`## Problem\nSlow.\n## Solution\n${fenced('old_settle()')}`, 'current'],
  [fenced('# Before\nrun()\n# After\nold_settle()'), 'current'],
  ['Call `old_settle` before `close_books`.', 'current'],
  ['Before deploying, call `old_settle`.', 'current'],
  [`Run this before each release:\n${fenced('old_settle()')}`, 'current'],
  ["Don't forget to call `old_settle`.", 'current'],
  ['Never remove `old_settle`.', 'current'],
  [`Removed ${'`'.repeat(100)} and so use old_settle`, 'current'],
  ['Before the fix, `old_settle` took two locks.', 'past'],
  ['See https://example.com/old_settle.', 'not cited'],
  ['Removed `lock_all` and `old_settle`.', 'past'],
  ['`old_settle()` has since been removed. Call `old_settle` no more.', 'past'],
  ['`old_settle` → `settle`', 'past'],
  ['Use `settle` instead of `old_settle`.', 'past'],
  ['Deleted functions:\n\n- `lock_all`\n- `old_settle`', 'past'],
  ['## Root cause\n### The lock\n`old_settle` took two.', 'past'],
  [`**Before:**\n${fenced('old_settle()')}`, 'past'],
  [fenced('# ❌ WRONG\nold_settle()\n# ✅ RIGHT\nsettle()'), 'past'],
  [fenced('-old_settle()\n+settle()', 'diff'), 'past'],
])('in %j the name is %s', (markdown, standing) => {
  expect(standingOf(markdown)).toBe(standing)
})

test('paths, members and what `with` calls are cited, and plain prose is not', () => {
  const names = findCitations(
    'In `app/[id]/page.tsx:12` and src/a.py::settle, call Ledger#close() inside `with Engine(url)`.',
  ).map(({ name }) => name)
  expect(names).toEqual(
    expect.arrayContaining([
      'app/[id]/page.tsx',
      'src/a.py',
      'src/a.py::settle',
      'Ledger.close',
      'Engine.__enter__',
    ]),
  )
  expect(names).not.toContain('inside')
})

test.each([
  ['a.py', '    async def settle(self):'],
  ['a.py', 'settle = 3'],
  ['a.py', '    settle: int = 3'],
  ['a.ts', 'export const settle = 3'],
  ['a.ts', 'export default async function settle<T>(a: T) {'],
  ['a.ts', '  private async settle(order: Order): Promise<void> {'],
  ['a.ts', '  settle('],
  ['a.js', '\tsettle: function( order ) {'],
  ['a.go', 'func (l *Ledger) settle(order Order) error {'],
  ['a.rs', '    pub(crate) async fn settle(&self) {'],
  ['a.java', '  public static List<Order> settle(Order order) {'],
  ['a.cs', '    public void settle(Order order)'],
  ['a.rb', '  def self.settle(order)'],
  ['a.php', '    public function settle($order)'],
])('a line of %s defines a name: %s', (path, line) => {
  expect(nameDefinedIn(line, path)).toBe('settle')
})

test.each(['  return settle(order)', '  settle(order);', '  if (settle) {', '  const settle = 3'])(
  'this line defines nothing that others could cite: %s',
  (line) => expect(nameDefinedIn(line, 'a.ts')).toBeNull(),
)
