import { expect, test } from 'vitest'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { commit, git } from '@/lib/testing/files'
import { addEntry, entryOf, merge } from '@/lib/testing/projects'
import { AUDIT, ENGINE, SETTLE, shopLibrary } from '@/lib/testing/shop-library'
import { addPin, removePin } from './edit-pins'
import { verifyEntry } from './verify-entry'
import { codeChangesFor } from './verify-queue'

test('a pin on a definition withholds only when its code changes or goes', async () => {
  const { folder, access, checked, head } = await shopLibrary([{}])
  const target = 'shop/ledger.py#settle_invoice'
  await addPin(access, { key: 'K001', baseVersion: 1, target })
  expect(await checked()).toMatchObject({ fingerprint: `git:${head}:${target}`, isChecked: true })

  const reformatted = SETTLE.replace('(invoice, ledger):', '(\n    invoice, ledger\n):  # Once')
  commit(folder, { 'shop/ledger.py': `${reformatted}\ndef other():\n    pass\n` })
  expect((await checked()).validity).toBe('valid')
  commit(folder, { 'shop/ledger.py': AUDIT, 'shop/billing.py': `${SETTLE}\n${ENGINE}` })
  expect((await checked()).validity).toBe('valid')

  const edited = commit(folder, { 'shop/billing.py': SETTLE.replace('sum(', 'max(') })
  const entry = await checked()
  expect(entry.unverifiedReason).toBe(
    `${target} has changed since ${head.slice(0, 7)}, and is now shop/billing.py#settle_invoice.`,
  )
  const { lines } = await codeChangesFor(access, entry)
  expect(lines.filter((line) => /^[-+]/.test(line))).toEqual([
    expect.stringMatching(/^-.*sum\(/),
    expect.stringMatching(/^\+.*max\(/),
  ])
  const { fingerprint } = await verifyEntry(access, asTarget(entry))
  expect(fingerprint).toBe(`git:${edited}:shop/billing.py#settle_invoice`)

  commit(folder, { 'shop/billing.py': '# settle_invoice was here\n' })
  const gone = await checked()
  expect(gone.unverifiedReason).toBe('shop/billing.py#settle_invoice is gone.')
  const removal = { ...asTarget(gone), fingerprint: fingerprint! }
  await expect(removePin(access, { ...removal, baseVersion: 1 })).rejects.toThrow('Someone changed')
  await removePin(access, removal)
  expect(await entryOf(access, 'K001')).toMatchObject({ fingerprint: null, validity: 'valid' })
})

test('a renamed file keeps its pins, and a condition stays with its path', async () => {
  const { folder, access, checked, head } = await shopLibrary([
    { conditions: ['changed: shop/ledger.py'] },
  ])
  await addEntry(access, { fingerprint: `git:${head}:shop/ledger.py` })
  await addEntry(access, { fingerprint: `git:${head}:shop/ledger.py#audit_trail` })
  git(folder, 'mv', 'shop/ledger.py', 'shop/books.py')
  commit(folder, {})
  expect((await checked()).unverifiedReason).toBe('shop/ledger.py is gone.')
  expect((await entryOf(access, 'K002')).validity).toBe('valid')

  git(folder, 'mv', 'shop/books.py', 'shop/accounts.py')
  commit(folder, { 'shop/accounts.py': `import os\n${SETTLE}\n${AUDIT}` })
  const entry = await checked('K002')
  expect(entry.unverifiedReason).toMatch(/has changed since \w+, and is now shop\/accounts\.py\.$/)
  expect((await codeChangesFor(access, entry)).lines).toContain('+import os')
  expect((await entryOf(access, 'K003')).validity).toBe('valid')

  // No check has seen this one.
  git(folder, 'mv', 'shop/accounts.py', 'shop/tills.py')
  const last = commit(folder, {})
  expect((await verifyEntry(access, asTarget(entry))).fingerprint).toBe(`git:${last}:shop/tills.py`)
})

test('undoing a merge gives a new pin on a definition to the original that lists its file', async () => {
  const { access, head } = await shopLibrary([{ title: 'One' }])
  const own = `git:${head}:shop/engine.py`
  await addEntry(access, { title: 'Two', files: ['shop/engine.py'], fingerprint: own })
  const { mergeId, survivor } = await merge(access, 'K001', 'K002')
  await addPin(access, { ...asTarget(survivor), target: 'shop/engine.py#close' })
  await undoMerge(access, mergeId)
  expect((await entryOf(access, 'K001')).fingerprint).toBeNull()
  expect((await entryOf(access, 'K002')).fingerprint).toBe(`${own}\n${own}#Engine.close`)
})
