import { expect, test } from 'vitest'
import { commit, git, gitCheckout, scratchFolder } from '@/lib/testing/files'
import { readNames } from './read-names'

const said = async (...args: Parameters<typeof readNames>) =>
  (await readNames(...args)).map(({ word, isRemoved }) => `${isRemoved ? '-' : '+'}${word}`)

test('a step gives what it added and removed; with no parent, or no old contents, all that is there', async () => {
  const folder = gitCheckout({
    'shop/é b.py': 'def settle(a):\n    pass\ndef refund():\n    pass\n',
  })
  const parent = git(folder, 'rev-parse', 'HEAD')
  const head = commit(folder, {
    'shop/é b.py': 'def settle(a, b):\n    pass\ndef repay():\n    pass\n',
  })
  expect(await readNames(folder, [{ commit: head, parent }])).toMatchObject([
    { word: 'refund', isRemoved: true, path: 'shop/é b.py', commit: head },
    { word: 'repay', isRemoved: false },
  ])
  expect(await said(folder, [{ commit: head, parent: null }])).toEqual([
    '+shop',
    '+é b',
    '+settle',
    '+repay',
  ])

  const partial = scratchFolder()
  git(folder, 'config', 'uploadpack.allowFilter', 'true')
  git(partial, 'clone', '--filter=blob:none', `file://${folder}`, '.')
  expect(await said(partial, [{ commit: head, parent }])).toEqual(['+settle', '+repay'])
})
