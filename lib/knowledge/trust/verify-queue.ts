import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { SERVED } from '@/lib/model/entry'
import { History } from '@/lib/repository/history'
import { toShownDiff, type ShownDiff } from '@/lib/repository/shown-diff'
import { dependsOnCode, findStaleness } from './staleness'

export const NEEDS_VERIFYING = { status: 'active', validity: 'unverified' } as const

export interface CodeChanges extends ShownDiff {
  commit?: string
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

/** Withheld or not, the most used first. */
export async function listDrifted({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, status: 'active', driftLevel: 'drifted' },
    orderBy: [{ retention: 'desc' }, { number: 'asc' }],
  })
  return rows.map(toEntry)
}

/** Served entries that are tied to code which could not be compared, as in a shallow checkout. */
export async function listUnchecked({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, ...SERVED, isChecked: false },
    orderBy: { number: 'asc' },
  })
  return rows.map(toEntry).filter(dependsOnCode)
}

/** What changed in the code since the entry was last known to be true. */
export async function codeChangesFor({ project }: Access, entry: Entry): Promise<CodeChanges> {
  try {
    const history = await History.open(project)
    if (!history) return { lines: [], omitted: 0 }
    const pins = (await findStaleness(entry, history, new Date())).flatMap(({ pin }) => pin ?? [])
    const diffs = await Promise.all(pins.map(({ rev, path }) => history.diff(rev, path)))
    return { commit: history.head, ...toShownDiff(unique(diffs).join('')) }
  } catch (error) {
    if (!isAppError(error)) throw error
    return { lines: [], omitted: 0, error: error.message }
  }
}
