import { unique } from '@/lib/core/lists'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { ChangeRow, Prisma } from '@/lib/db/rows'
import { followRenames } from '@/lib/repository/changes/follow-renames'

/** A change of the followed branch. */
export interface ReadChange extends ChangeRow {
  position: number
  /** Its message may hold those of several commits. */
  isMerge: boolean
}

const CHANGES_PER_QUERY = 200

/** Newest first. */
export async function* pagesOfChanges(projectId: string): AsyncGenerator<ReadChange[]> {
  for (let before = 2 ** 31 - 1; ;) {
    const page = await findChanges({ projectId, position: { lt: before } })
    if (page.length === 0) return
    yield page
    before = page.at(-1)!.position
    await yieldToRequests()
  }
}

export async function findChange(id: string): Promise<ReadChange | null> {
  const [change = null] = await findChanges({ id, position: { not: null } })
  return change
}

export async function pathsToday({ id, projectId, position }: ReadChange): Promise<string[]> {
  const files = await db().changeFile.findMany({
    where: { changeId: id },
    select: { path: true },
    orderBy: { path: 'asc' },
  })
  const past = files.map(({ path }) => ({ path, position }))
  return unique(await followRenames(projectId, past))
}

async function findChanges(where: Prisma.ChangeWhereInput): Promise<ReadChange[]> {
  const rows = await db().change.findMany({
    where,
    orderBy: { position: 'desc' },
    take: CHANGES_PER_QUERY,
  })
  const merges = await db().branchCommit.groupBy({
    by: ['changeId'],
    where: { changeId: { in: rows.map(({ id }) => id) } },
  })
  const mergeIds = new Set(merges.map(({ changeId }) => changeId))
  return rows.map((row) => ({ ...row, position: row.position!, isMerge: mergeIds.has(row.id) }))
}
