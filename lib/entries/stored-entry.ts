import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { EntryRow } from '@/lib/db/rows'
import {
  formatEntryKey,
  parseEntryKey,
  type ContentField,
  type EntryContent,
  type EntryStatus,
  type EntryValidity,
} from './entry-model'
import type { EntryTarget } from './entry-schemas'

type Typed = EntryContent & {
  key: string
  derived: ContentField[]
  status: EntryStatus
  validity: EntryValidity
}

/** An entry's row, with its text and JSON columns given their types. */
export type Entry = Omit<EntryRow, keyof Typed> & Typed

export function toEntry(row: EntryRow): Entry {
  return { ...row, key: formatEntryKey(row.number) } as Entry
}

export async function requireEntry(projectId: string, key: string): Promise<Entry> {
  const number = parseEntryKey(key)
  const row =
    number && (await db().entry.findUnique({ where: { projectId_number: { projectId, number } } }))
  if (!row) throw new AppError('not-found', `There is no entry ${key}.`)
  return toEntry(row)
}

export function requireVersion(entry: Entry, baseVersion: number): void {
  if (entry.version === baseVersion) return
  throw new AppError('conflict', `Someone changed ${entry.key} since you opened it.`)
}

/** What a following write, such as an undo, has to name. */
export function asTarget({ key, version }: Entry): EntryTarget {
  return { key, baseVersion: version }
}
