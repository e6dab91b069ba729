import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { commit } from '@/lib/testing/files'
import { editEntry, entryOf, merge, type FullAccess } from '@/lib/testing/projects'
import { ENGINE, SETTLE, shopLibrary } from '@/lib/testing/shop-library'
import { addAnchor, moveAnchor, removeAnchor, restoreAnchor } from './edit-anchors'
import { getEntry } from './get-entry'

const key = 'K001'

async function anchorsOf(access: FullAccess) {
  const { anchors } = await getEntry(access, key)
  return anchors.map(({ name, state, path, isRemoved }) =>
    isRemoved ? `${name} removed` : `${name} ${state} ${path}`,
  )
}

test('an added anchor must be in the repository, is added once, and follows its code', async () => {
  const { folder, access, checked } = await shopLibrary([{}], { 'notes.txt': 'Hello' })
  for (const [target, error] of [
    ['shop/none.py#x', 'has no file or folder shop/none.py'],
    ['/', 'has no file or folder'],
    ['shop/engine.py#open', 'does not define open'],
    ['notes.txt#Hello', 'cannot read the definitions'],
  ] as const)
    await expect(addAnchor(access, { key, target })).rejects.toThrow(error)

  for (const target of ['./shop/engine.py#close', 'shop/engine.py#Engine.close'])
    await addAnchor(access, { key, target })
  expect(await anchorsOf(access)).toEqual(['Engine.close present shop/engine.py'])
  const added = { projectId: access.project.id, type: 'anchor.added' }
  expect(await db().event.count({ where: added })).toBe(1)

  commit(folder, { 'shop/engine.py': '', 'shop/motor.py': ENGINE })
  await editEntry(access, await verifyEntry(access, asTarget(await checked())), { summary: 'New' })
  await checked()
  expect(await anchorsOf(access)).toEqual(['Engine.close present shop/motor.py'])
  commit(folder, { 'shop/motor.py': 'class Engine:\n    pass\n' })
  expect((await checked()).drift).toMatchObject([{ name: 'Engine.close', state: 'gone' }])
})

test('removing or moving an anchor serves its entry at once, and an older tab is refused', async () => {
  const guidance = 'Always call `audit_trail()`.'
  const { folder, access, checked } = await shopLibrary([{ guidance }])
  const validity = async () => (await entryOf(access, key)).validity
  commit(folder, { 'shop/ledger.py': SETTLE })
  expect((await checked()).validity).toBe('unverified')

  const seen = { key, name: 'audit_trail', seenTarget: null }
  const target = 'shop/engine.py#Engine'
  await removeAnchor(access, seen)
  await removeAnchor(access, seen)
  expect(await validity()).toBe('valid')
  await expect(moveAnchor(access, { ...seen, target })).rejects.toThrow('has changed since')
  await editEntry(access, await checked(), { guidance: 'Nothing.' })
  await editEntry(access, await checked(), { guidance })
  expect((await checked()).validity).toBe('valid')
  await restoreAnchor(access, seen)
  expect(await validity()).toBe('unverified')

  await moveAnchor(access, { ...seen, target })
  await moveAnchor(access, { ...seen, target })
  expect([await validity(), await anchorsOf(access)]).toEqual([
    'valid',
    ['audit_trail present shop/engine.py'],
  ])
  await expect(removeAnchor(access, seen)).rejects.toThrow('has changed since')
})

test('what a lead did to anchors follows a merge, and leaves with its undoing', async () => {
  const guidance = 'Always call `audit_trail()`.'
  const { access, checked } = await shopLibrary([{ guidance }, { guidance }], { 'a.py': 'x = 1' })
  await addAnchor(access, { key: 'K002', target: 'a.py' })
  await removeAnchor(access, { key: 'K002', name: 'audit_trail', seenTarget: null })
  const { mergeId } = await merge(access, key, 'K002')
  await checked()
  expect(await anchorsOf(access)).toEqual(['a.py present a.py', 'audit_trail removed'])
  await expect(addAnchor(access, { key: 'K002', target: 'shop' })).rejects.toThrow('was merged')

  await undoMerge(access, mergeId)
  await checked()
  expect(await anchorsOf(access)).toEqual(['audit_trail present shop/ledger.py'])
})
