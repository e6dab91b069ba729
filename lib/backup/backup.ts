// A backup is a gzipped snapshot. Gzip's checksum and length tell a damaged one.
import { createReadStream, createWriteStream, existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import type Database from 'libsql'
import { AppError, isAppError, messageOf, systemCodeOf } from '@/lib/core/app-error'
import { prepareDataFolder } from '@/lib/core/data-folder'
import { databaseLocation } from '@/lib/db/database-location'
import { listAppliedMigrations, migrate } from '@/lib/db/migrate'
import { readMigrations } from '@/lib/db/read-migrations'
import { copyFromPostgres, copyToPostgres } from './copy-postgres'
import { copyFromSqlite, copyToSqlite } from './copy-sqlite'
import { countRows, SHORT_LIVED_TABLES, tablesOf, withSqlite } from './snapshot'

export interface Contents {
  accounts: number
  projects: number
  entries: number
  issues: number
}

/** Safe while servers run. The file appears only once it is whole. */
export async function backUp(file: string): Promise<Contents> {
  if (existsSync(file))
    throw new AppError('conflict', `${file} exists already. Choose another name.`)
  return withScratchFile('Nothing was backed up', async (snapshotFile) => {
    // With the schema as it is, so that a backup made before an upgrade opens in the old release too.
    const applied = await listAppliedMigrations()
    const migrations = readMigrations('sqlite').filter(({ name }) => applied.includes(name))
    await migrate({ provider: 'sqlite', file: snapshotFile }, migrations)
    const contents = await withSqlite(snapshotFile, async (snapshot) => {
      const source = databaseLocation()
      const tables = tablesOf(snapshot).filter(({ name }) => !SHORT_LIVED_TABLES.includes(name))
      if (source.provider === 'sqlite') copyFromSqlite(source.file, snapshot, tables)
      else await copyFromPostgres(source.url, snapshot, tables)
      snapshot.exec('PRAGMA wal_checkpoint(TRUNCATE)')
      return contentsOf(snapshot)
    })
    await compress(snapshotFile, file)
    return contents
  })
}

/** Into an empty installation, all of it or nothing. */
export function restore(file: string): Promise<Contents> {
  return withScratchFile('Nothing was restored', async (snapshotFile) => {
    await unpack(file, snapshotFile)
    await migrate({ provider: 'sqlite', file: snapshotFile }, readMigrations('sqlite'))
    const target = databaseLocation()
    if (target.provider === 'sqlite') await copyToSqlite(snapshotFile, target.file)
    else await withSqlite(snapshotFile, (snapshot) => copyToPostgres(snapshot, target.url))
    return withSqlite(snapshotFile, contentsOf)
  })
}

async function compress(snapshotFile: string, file: string): Promise<void> {
  const partial = `${file}.${process.pid}.partial`
  try {
    const output = createWriteStream(partial, { mode: 0o600, flush: true })
    await pipeline(createReadStream(snapshotFile), createGzip(), output)
    await fs.rename(partial, file)
  } finally {
    await fs.rm(partial, { force: true })
  }
}

async function unpack(file: string, snapshotFile: string): Promise<void> {
  const refusal = (cause: string): AppError =>
    new AppError(
      'invalid',
      `${file} is damaged, or is not a backup of Cairn (${cause}). Nothing was restored.`,
    )
  try {
    await pipeline(createReadStream(file), createGunzip(), createWriteStream(snapshotFile))
    await withSqlite(snapshotFile, (snapshot) => {
      const [[integrity]] = snapshot.prepare('PRAGMA quick_check').raw().all() as [[string]]
      if (integrity !== 'ok') throw refusal(integrity)
      if (countRows(snapshot, '_Migration') === 0) throw refusal('it is empty')
      if (snapshot.prepare('PRAGMA foreign_key_check').all().length > 0)
        throw refusal('a row refers to one that is missing')
    })
  } catch (error) {
    throw /^(?:Z_|SQLITE_)/.test(systemCodeOf(error)) ? refusal(messageOf(error)) : error
  }
}

function contentsOf(snapshot: Database.Database): Contents {
  return {
    accounts: countRows(snapshot, 'User'),
    projects: countRows(snapshot, 'Project'),
    entries: countRows(snapshot, 'Entry'),
    issues: countRows(snapshot, 'Issue'),
  }
}

/** In the data folder, which is private, and has room where a temporary folder may not. */
async function withScratchFile<Result>(
  outcome: string,
  work: (file: string) => Promise<Result>,
): Promise<Result> {
  const folder = await fs.mkdtemp(path.join(prepareDataFolder(), 'snapshot-'))
  try {
    return await work(path.join(folder, 'cairn.db'))
  } catch (error) {
    if (isAppError(error)) throw error
    throw new AppError('unavailable', `${outcome}: ${messageOf(error)}`)
  } finally {
    await fs.rm(folder, { recursive: true, force: true })
  }
}
