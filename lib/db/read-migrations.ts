import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { hashOf } from '@/lib/core/hash'
import type { Provider } from './database-location'

export interface Migration {
  name: string
  sql: string
  checksum: string
}

export function migrationsFolder(): string {
  return path.join(appRoot(), 'prisma', 'migrations')
}

export function readMigrations(provider: Provider): Migration[] {
  return fs
    .readdirSync(migrationsFolder())
    .filter((name) => /^\d{4}-/.test(name))
    .sort()
    .map((name) => {
      const sql = fs.readFileSync(path.join(migrationsFolder(), name, `${provider}.sql`), 'utf8')
      // A checkout on Windows may have other line ends.
      return { name, sql, checksum: hashOf(sql.replaceAll('\r\n', '\n')) }
    })
}
