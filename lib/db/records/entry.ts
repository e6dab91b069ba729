import { z } from 'zod'
import type { EntryRow } from '@/lib/db/rows'
import { DRIFT_LEVELS } from '@/lib/model/anchor'
import { describeDoubts } from '@/lib/model/doubt'
import {
  ARCHIVE_CAUSES,
  ENTRY_KINDS,
  ENTRY_STATUSES,
  formatEntryKey,
  VALIDITIES,
} from '@/lib/model/entry'
import {
  derivedSchema,
  storedDoubtsSchema,
  storedDriftSchema,
  textsSchema,
} from '@/lib/model/stored-entry'
import { WEAKNESSES } from '@/lib/model/weak-guidance'

/** The columns that hold JSON or one of a closed set. */
export const entryColumnsSchema = z.compile(
  z.object({
    kind: z.enum(ENTRY_KINDS),
    keywords: textsSchema,
    files: textsSchema,
    conditions: textsSchema,
    derived: derivedSchema,
    weakGuidance: z.enum(WEAKNESSES).nullable(),
    missingFiles: textsSchema,
    doubts: storedDoubtsSchema,
    drift: storedDriftSchema,
    driftLevel: z.enum(DRIFT_LEVELS).nullable(),
    validity: z.enum(VALIDITIES),
    status: z.enum(ENTRY_STATUSES),
    archiveCause: z.enum(ARCHIVE_CAUSES).nullable(),
  }),
)
type Columns = z.infer<typeof entryColumnsSchema>

export interface Entry extends Omit<EntryRow, keyof Columns>, Columns {
  key: string
  /** Its doubts in words, for people to read. */
  unverifiedReason: string | null
}

export function toEntry(row: EntryRow): Entry {
  const columns = entryColumnsSchema.parse(row)
  const unverifiedReason = describeDoubts(columns.doubts) || null
  return { ...row, ...columns, key: formatEntryKey(row.number), unverifiedReason }
}
