import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type Database from 'libsql'
import { systemCodeOf } from '@/lib/core/app-error'

const LOCK_WAIT_MS = 30_000

/**
 * Begins a write transaction, waiting for other processes without blocking the event loop.
 * It must use exec(): libsql never resets a prepared statement that met SQLITE_BUSY, and later
 * writes on that connection then report success but never commit.
 */
export async function takeWriteLock(connection: Database.Database): Promise<void> {
  await retryWhileBusy(() => {
    try {
      connection.exec('PRAGMA busy_timeout=0; BEGIN IMMEDIATE')
    } finally {
      connection.exec('PRAGMA busy_timeout=5000')
    }
  })
}

export async function retryWhileBusy(attempt: () => void): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS
  await nextTurn()
  for (;;) {
    try {
      return attempt()
    } catch (error) {
      if (!systemCodeOf(error).startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error
    }
    await sleep(1 + Math.random() * 4)
  }
}
