import { expect, test } from 'vitest'
import { db, transaction } from './client'

test('a write through db() inside a transaction is rolled back with it', async () => {
  const failing = transaction(async () => {
    await db().installation.create({ data: { id: 7 } })
    await transaction(() => db().installation.create({ data: { id: 8 } }))
    throw new Error('midway')
  })
  await expect(failing).rejects.toThrow('midway')
  expect(await db().installation.count()).toBe(0)
})
