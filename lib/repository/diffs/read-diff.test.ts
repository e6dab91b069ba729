import { expect, test } from 'vitest'
import { commit, git, gitCheckout, writeFiles } from '@/lib/testing/files'
import { linesOf, readDiff } from './read-diff'

const HUNK = '@@ -1 +1 @@\n-one\n+two\n'
const pathsIn = (diff: string) =>
  readDiff(diff).files.map(({ oldPath, newPath }) => `${oldPath} > ${newPath}`)

test("git's diffs give the same files, however git was asked", () => {
  const folder = gitCheckout({ 'a/one.py': 'one\n', 'old name.py': 'kept\n', 'gone.py': 'x\n' })
  git(folder, 'mv', 'old name.py', 'größe.py')
  git(folder, 'rm', 'gone.py')
  writeFiles(folder, { 'a/one.py': 'two\n', 'logo.png': new Uint8Array([0, 1, 2]) })
  git(folder, 'add', '--all')
  git(folder, 'commit', '--message', 'Count on\n\n--- not a file\n@@ nor a hunk')
  const patch = git(folder, 'format-patch', '--stdout', '-1')
  const shown = [[], ['--binary'], ['--no-prefix'], ['--color=always']].map((flags) =>
    git(folder, 'show', ...flags),
  )
  for (const diff of [...shown, patch, patch.replaceAll('\n', '\r\n')]) {
    expect(pathsIn(diff)).toEqual([
      'a/one.py > a/one.py',
      'gone.py > null',
      'old name.py > größe.py',
      'null > logo.png',
    ])
    expect(readDiff(diff).subjects).toEqual(['Count on'])
    expect(linesOf(readDiff(diff).files[0]!, '+')).toEqual(['two'])
  }

  commit(folder, { 'gone.py': 'back\n' })
  expect(pathsIn(git(folder, 'format-patch', '--stdout', '-2'))).toContain('gone.py > gone.py')
})

test.each([
  [
    'a copy to compare with',
    `--- x.py.orig\t2026-01-01\n+++ x.py\t2026-01-02\n${HUNK}`,
    'x.py > x.py',
  ],
  ['backslashes', `--- a\\src\\x.py\n+++ b\\src\\x.py\n${HUNK}`, 'src/x.py > src/x.py'],
  [
    'diff -N',
    '--- a/x.py\t2026-01-01\n+++ b/x.py\t1970-01-01 00:00:00\n@@ -1 +0,0 @@\n-one\n',
    'x.py > null',
  ],
  ['wrong counts', '--- a/x.py\n+++ b/x.py\n@@ -4,9 +4,1 @@\n-one\n+two\n+three\n', 'x.py > x.py'],
])('a plain diff with %s is read', (_name, diff, paths) => {
  expect(pathsIn(diff)).toEqual([paths])
})

test('an empty diff has no files, and other text is refused', () => {
  expect(pathsIn('\n')).toEqual([])
  expect(() => readDiff('Dear all,\nnothing here.')).toThrow('not a unified diff')
})

test('a long row of returns is read at once, and no name has a null character', () => {
  const name = String.raw`"x\000y"`
  expect(pathsIn(`${'\r'.repeat(500_000)} \n--- ${name}\n+++ ${name}\n${HUNK}`)).toEqual([
    'xy > xy',
  ])
})
