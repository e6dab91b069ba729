import { hashOf } from '@/lib/core/hash'
import { SHORT_LIVED_TABLES } from '@/lib/backup/snapshot'
import { db } from '@/lib/db/client'

export type Digests = Record<string, { count: number; columns: string[]; checksum: string }>

type Client = Record<string, { findMany?(): Promise<Record<string, unknown>[]> }>

/** What each table holds, as the app reads it. With `earlier`, only the tables and columns in that. */
export async function digestTables(earlier?: Digests) {
  const client = db() as unknown as Client
  const skipped = SHORT_LIVED_TABLES.map((name) => name.toLowerCase())
  const names = Object.keys(earlier ?? client).filter(
    (name) =>
      /^[a-z]/.test(name) && client[name]?.findMany && !skipped.includes(name.toLowerCase()),
  )
  const digests: Digests = {}
  for (const name of names) {
    const rows = await client[name]!.findMany!()
    const columns = earlier?.[name]?.columns ?? Object.keys(rows[0] ?? {})
    const hashes = rows.map((row) => hashOf(columns.map((column) => hashOf(row[column]))))
    digests[name] = { count: rows.length, columns, checksum: hashOf(hashes.sort()) }
  }
  return digests
}
