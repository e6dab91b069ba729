import type { Access } from '@/lib/access/authorize'
import { inOrderOf } from '@/lib/core/lists'
import { pageOf, pageWindow, type Page } from '@/lib/core/paging'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { searchChanges } from './search-project'

const LIST_COLUMNS = {
  id: true,
  commit: true,
  position: true,
  title: true,
  author: true,
  committedAt: true,
  pullRequest: true,
  revertedBy: true,
  isPartlyReverted: true,
} as const
type ListRow = Prisma.ChangeGetPayload<{ select: typeof LIST_COLUMNS }>

export interface ChangeListItem extends Omit<ListRow, 'committedAt'> {
  committedAt: string
}

/** A page of the followed branch, newest first. A search also finds work that is not merged. */
export async function listChanges(
  access: Access,
  { q, page }: { q: string; page: number },
): Promise<Page<ChangeListItem>> {
  if (q.trim()) {
    const { hits, isIndexing } = await searchChanges(access, q)
    const items = await findListItems(pageOf(hits, page).map(({ item }) => item.id))
    return { items, total: hits.length, isIndexing }
  }
  const [rows, { changeCount, remaining, isReading, error }] = await Promise.all([
    db().change.findMany({
      where: { projectId: access.project.id, position: { not: null } },
      select: LIST_COLUMNS,
      orderBy: { position: 'desc' },
      ...pageWindow(page),
    }),
    getHistoryStatus(access),
  ])
  const isIndexing = isReading && remaining !== 0 && !error
  return { items: rows.map(toListItem), total: changeCount, isIndexing }
}

/** In the order of their ids. */
export async function findListItems(ids: string[]): Promise<ChangeListItem[]> {
  const rows = await db().change.findMany({ where: { id: { in: ids } }, select: LIST_COLUMNS })
  return inOrderOf(ids, rows).map(toListItem)
}

function toListItem(row: ListRow): ChangeListItem {
  return { ...row, committedAt: row.committedAt.toISOString() }
}
