import { inBatches } from '@/lib/core/lists'
import { databaseLocation } from './database-location'
import { db } from './client'
import type { Prisma } from './rows'

interface Tables {
  BranchCommit: Prisma.BranchCommitCreateManyInput
  Change: Prisma.ChangeCreateManyInput
  ChangeFile: Prisma.ChangeFileCreateManyInput
  ChangeReference: Prisma.ChangeReferenceCreateManyInput
  Issue: Prisma.IssueCreateManyInput & { id: string }
  IssueComment: Prisma.IssueCommentCreateManyInput
  IssueLabel: Prisma.IssueLabelCreateManyInput
  SourceRecord: Prisma.SourceRecordCreateManyInput & { id: string }
}

/** Well within what either database takes in one statement. */
const MAX_VALUES = 10_000

/**
 * For the tables that an import fills by the hundred thousand, where compiling a `createMany` takes
 * several times as long as running it. It applies none of Prisma's defaults, such as ids.
 */
export async function insertRows<Table extends keyof Tables>(
  table: Table,
  rows: Tables[Table][],
): Promise<void> {
  const columns = [...new Set(rows.flatMap(Object.keys))] as (keyof Tables[Table] & string)[]
  const isPostgres = databaseLocation().provider !== 'sqlite'
  for (const batch of inBatches(rows, Math.floor(MAX_VALUES / (columns.length || 1)))) {
    let count = 0
    const placeholder = (): string => (isPostgres ? `$${(count += 1)}` : '?')
    const tuples = batch.map(() => `(${columns.map(placeholder).join()})`)
    await db().$executeRawUnsafe(
      `INSERT INTO "${table}" ("${columns.join('", "')}") VALUES ${tuples.join()}`,
      ...batch.flatMap((row) => columns.map((column) => toParameter(row[column]))),
    )
  }
}

function toParameter(value: unknown): unknown {
  if (value === undefined || value === null) return null
  return typeof value === 'object' && !(value instanceof Date) ? JSON.stringify(value) : value
}
