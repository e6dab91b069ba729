// `new NAME` writes the SQL that brings both databases to prisma/schema.prisma.
// `check` fails when the schema has changed since the last migration.
import fs from 'node:fs'
import path from 'node:path'
import { PROVIDERS } from '@/lib/db/database-location'
import { migrationsFolder, readMigrations } from '@/lib/db/read-migrations'
import { readSchema } from './prisma-schema'
import { diffSchemas } from './schema-diff'

const snapshotFile = path.join(migrationsFolder(), 'schema.snapshot')
const snapshot = fs.existsSync(snapshotFile) ? fs.readFileSync(snapshotFile, 'utf8') : null
const schema = readSchema()

const changes = []
for (const provider of PROVIDERS) {
  changes.push({ provider, sql: await diffSchemas(provider, snapshot, schema) })
}
const hasChanged = changes.some(({ sql }) => sql !== null)
const [command, name = ''] = process.argv.slice(2)

if (command === 'check') {
  if (hasChanged) fail('The schema has changes with no migration. Run: npm run migration -- NAME')
  console.log('The migrations match the schema.')
} else {
  if (!/^[a-z][a-z0-9-]*$/.test(name)) fail('Name the migration in lower case, like add-tokens.')
  if (!hasChanged) fail('The schema has not changed since the last migration.')
  const position = String(readMigrations('sqlite').length + 1).padStart(4, '0')
  const folder = path.join(migrationsFolder(), `${position}-${name}`)
  fs.mkdirSync(folder)
  for (const { provider, sql } of changes) {
    fs.writeFileSync(path.join(folder, `${provider}.sql`), sql ?? '')
  }
  fs.writeFileSync(snapshotFile, schema)
  console.log(`Wrote ${folder}. Read the SQL: a renamed column comes out as a drop and an add.`)
}

function fail(message: string): never {
  console.error(message)
  process.exit(1)
}
