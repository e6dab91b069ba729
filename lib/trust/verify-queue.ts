import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/entries/stored-entry'
import { History } from '@/lib/repository/history'
import { redact } from '@/lib/secrets/redact'
import { findStaleness } from './staleness'

export const NEEDS_VERIFYING = { status: 'active', validity: 'unverified' } as const

const MAX_DIFF_LINES = 1500

export interface CodeChanges {
  commit?: string
  lines: string[]
  /** How many more lines the diff has. */
  omitted: number
  /** Why the repository could not be read. */
  error?: string
}

export async function listUnverified({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, ...NEEDS_VERIFYING },
    orderBy: [{ retention: 'desc' }, { number: 'asc' }],
  })
  return rows.map(toEntry)
}

/** What changed in the code since the entry was last known to be true. */
export async function codeChangesFor({ project }: Access, entry: Entry): Promise<CodeChanges> {
  try {
    const history = await History.open(project)
    if (!history) return { lines: [], omitted: 0 }
    const pins = (await findStaleness(entry, history, new Date())).flatMap(({ pin }) => pin ?? [])
    const diffs = await Promise.all(pins.map(({ rev, path }) => history.diff(rev, path)))
    const lines = redact(unique(diffs).join('')).split('\n').filter(Boolean)
    return {
      commit: history.head,
      lines: lines.slice(0, MAX_DIFF_LINES),
      omitted: Math.max(lines.length - MAX_DIFF_LINES, 0),
    }
  } catch (error) {
    if (!isAppError(error)) throw error
    return { lines: [], omitted: 0, error: error.message }
  }
}
