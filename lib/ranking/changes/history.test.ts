import { expect, test } from 'vitest'
import { changeText } from '../documents'
import { toChangeCandidate, type IndexedChange } from './change-candidate'
import { History } from './history'

function historyOf(...changes: Partial<IndexedChange>[]) {
  const history = new History()
  // Newest first, as they are read.
  for (const [at, given] of [...changes.entries()].reverse()) {
    const change = {
      ...{ id: `c${at + 1}`, commit: `commit${at + 1}`, position: at + 1, title: 'A change' },
      ...{ body: '', committedAt: new Date(at), isByBot: false, isBulk: false, revertedBy: null },
      ...{ isPartlyReverted: false, files: [], references: [], ...given },
    }
    history.set(changeText(change), toChangeCandidate(change))
  }
  return history
}

test('a file is followed through later renames, and not through earlier or unmerged ones', () => {
  const history = historyOf(
    { files: [{ path: 'a.ts' }] },
    { files: [{ path: 'b.ts', oldPath: 'a.ts' }] },
    { files: [{ path: 'a.ts' }] },
    { files: [{ path: 'c.ts', oldPath: 'b.ts' }] },
    { files: [{ path: 'd.ts', oldPath: 'c.ts' }], position: null },
  )
  const pathsOf = (id: string) => history.pathsToday(history.changes.get(id)!)
  expect([pathsOf('c1'), pathsOf('c3')]).toEqual([['c.ts'], ['a.ts']])

  history.delete('c4')
  expect(pathsOf('c1')).toEqual(['b.ts'])
})

test('an issue has the changes that name it by any of its names, newest first', () => {
  const history = historyOf(
    { references: [{ kind: 'closes', target: '12' }] },
    { references: [{ kind: 'mentions', target: 'shop-12' }] },
    { references: [{ kind: 'closes', target: '13' }] },
  )
  const linked = () =>
    history.changesOf({ names: ['12', 'shop-12'] }).map(({ change, closes }) => [change.id, closes])
  expect(linked()).toEqual([
    ['c2', false],
    ['c1', true],
  ])

  history.delete('c1')
  expect(linked()).toEqual([['c2', false]])
})
