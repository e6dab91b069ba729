import Database from 'libsql'
import { expect, test } from 'vitest'
import type { DatabaseLocation } from '@/lib/db/database-location'
import { migrate } from '@/lib/db/migrate'
import { readMigrations } from '@/lib/db/read-migrations'
import { isOnPostgres, queryPostgres, scratchDatabase } from '@/lib/testing/scratch-database'
import { readSchema } from './prisma-schema'
import { diffSchemas } from './schema-diff'

const provider = isOnPostgres ? 'postgresql' : 'sqlite'
const step = (name: string, sql: string) => ({ name, sql, checksum: sql })

const STRUCTURE = {
  sqlite: [
    `SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
    `SELECT t.name, k."from", k."table", k.on_delete FROM sqlite_master t, pragma_foreign_key_list(t.name) k`,
    `SELECT sql FROM sqlite_master WHERE type = 'index'`,
  ],
  postgresql: [
    `SELECT table_name, column_name, data_type, is_nullable, column_default FROM information_schema.columns WHERE table_schema = 'public'`,
    `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace`,
    `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'`,
  ],
}

async function query(location: DatabaseLocation, sql: string) {
  if (location.provider === 'postgresql')
    return (await queryPostgres(location.url, sql)).map(Object.values)
  const connection = new Database(location.file)
  const rows = connection.prepare(sql).raw(true).all() as unknown[][]
  connection.close()
  return rows
}

async function structureAfter(migrations: ReturnType<typeof readMigrations>) {
  const { location } = await scratchDatabase()
  await migrate(location, migrations)
  const rows = await Promise.all(STRUCTURE[provider].map((sql) => query(location, sql)))
  return rows
    .flat()
    .map((row) => row.join(' '))
    .sort()
}

test('the committed migrations build exactly the schema', async () => {
  const direct = await diffSchemas(provider, null, readSchema())
  const structure = await structureAfter(readMigrations(provider))
  expect(structure.length).toBeGreaterThan(200)
  expect(structure).toEqual(await structureAfter([step('direct', direct!)]))
})

test('several starts at once apply each migration once', async () => {
  const { location } = await scratchDatabase()
  const steps = [step('1', 'CREATE TABLE t (n INTEGER)'), step('2', 'INSERT INTO t VALUES (1)')]
  await Promise.all([1, 2, 3].map(() => migrate(location, steps)))
  expect(await query(location, 'SELECT n FROM t')).toEqual([[1]])
})

test('a failing migration leaves the data as it was', async () => {
  const { location } = await scratchDatabase()
  const first = step('1', 'CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)')
  await migrate(location, [first])
  await expect(
    migrate(location, [first, step('2', 'DELETE FROM t; SELECT * FROM missing')]),
  ).rejects.toThrow('missing')
  expect(await query(location, 'SELECT n FROM t')).toEqual([[1]])
})

test('data from a newer release, and an edited migration, are refused by name', async () => {
  const { location } = await scratchDatabase()
  await migrate(location, [step('0001-a', 'CREATE TABLE t (n INTEGER)')])
  await expect(migrate(location, [])).rejects.toThrow(/newer release.*0001-a/)
  await expect(migrate(location, [step('0001-a', 'SELECT 1')])).rejects.toThrow(
    /0001-a was changed/,
  )
})

test.skipIf(isOnPostgres)('rebuilding a table keeps its children', async () => {
  const { location } = await scratchDatabase()
  const first = step(
    '1',
    `CREATE TABLE parent (id INTEGER PRIMARY KEY);
     CREATE TABLE child (parent INTEGER REFERENCES parent (id) ON DELETE CASCADE);
     INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1)`,
  )
  const rebuild = step(
    '2',
    `CREATE TABLE new_parent (id INTEGER PRIMARY KEY, name TEXT);
     INSERT INTO new_parent (id) SELECT id FROM parent;
     DROP TABLE parent; ALTER TABLE new_parent RENAME TO parent`,
  )
  await migrate(location, [first])
  await migrate(location, [first, rebuild])
  expect(await query(location, 'SELECT parent FROM child')).toEqual([[1]])
})
