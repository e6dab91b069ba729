import { db } from '@/lib/db/client'
import type { ChangeRow } from '@/lib/db/rows'
import { AppError } from '@/lib/core/app-error'
import { requireChangeId } from '@/lib/repository/changes/find-change'

/** By its commit's id, or the start of that. */
export async function requireChange(projectId: string, key: string): Promise<ChangeRow> {
  const row = await db().change.findUnique({ where: { id: await requireChangeId(projectId, key) } })
  if (!row) throw new AppError('not-found', `The history no longer has ${key}.`)
  return row
}
