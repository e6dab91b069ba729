import { expect, test } from 'vitest'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { prepareRenaming } from './prepare-renaming'

test('a member that is gone is not given to its type’s successor', () => {
  const entry = { ...BLANK_CONTENT, derived: [], guidance: 'Make a `Ledger`; call `Ledger.lock`.' }
  const drift = [
    { name: 'Ledger', state: 'gone', successor: 'Book', anchor: { definition: 'Ledger' } },
    { name: 'Ledger.lock', state: 'gone', successor: null, anchor: { definition: 'Ledger.lock' } },
  ]
  expect(prepareRenaming(entry, drift)).toMatchObject({
    after: { guidance: 'Make a `Book`; call `Ledger.lock`.' },
    left: ['Ledger.lock'],
  })
})
