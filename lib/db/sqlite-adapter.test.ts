import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import Database from 'libsql'
import { afterAll, expect, test } from 'vitest'
import { removeScratchFolders, scratchFolder } from '@/lib/testing/files'
import { PrismaClient } from './generated/sqlite/client'
import { migrate } from './migrate'
import { readMigrations } from './read-migrations'
import { SqliteAdapter } from './sqlite-adapter'

afterAll(removeScratchFolders)

const HOLD_THE_LOCK = `
  const connection = new (require('libsql'))(process.argv[1])
  connection.exec('BEGIN IMMEDIATE')
  console.log('locked')
  process.stdin.once('data', () => { connection.exec('COMMIT'); process.exit() })
`

test('every acknowledged write is there after another process held the write lock', async () => {
  const file = path.join(scratchFolder(), 'cairn.db')
  await migrate({ provider: 'sqlite', file }, readMigrations('sqlite'))
  const client = new PrismaClient({ adapter: new SqliteAdapter(file) })
  const holder = spawn(process.execPath, ['-e', HOLD_THE_LOCK, file])
  await once(holder.stdout, 'data')

  const blocked = Promise.all([
    client.installation.create({ data: { id: 1 } }),
    client.$transaction((inner) => inner.installation.create({ data: { id: 2 } }), {
      maxWait: 30_000,
    }),
  ])
  // Reads go on meanwhile, and each gives the writes another turn at meeting the lock.
  for (let read = 0; read < 50; read += 1) expect(await client.installation.count()).toBe(0)
  holder.stdin.write('release')
  await blocked
  for (const id of [3, 4, 5]) await client.installation.create({ data: { id } })

  const fresh = new Database(file)
  expect(fresh.prepare('SELECT id FROM Installation ORDER BY id').raw(true).all().flat()).toEqual([
    1, 2, 3, 4, 5,
  ])
  fresh.close()
  await client.$disconnect()
})
