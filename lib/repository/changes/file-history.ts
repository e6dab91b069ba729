import { pageWindow } from '@/lib/core/paging'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import { followRenames } from './follow-renames'

const CHANGE_COLUMNS = {
  id: true,
  commit: true,
  position: true,
  title: true,
  author: true,
  committedAt: true,
  revertedBy: true,
  isPartlyReverted: true,
} as const
const COLUMNS = {
  path: true,
  oldPath: true,
  action: true,
  change: { select: CHANGE_COLUMNS },
} as const
const NEWEST_FIRST = { change: { position: 'desc' } } as const
const MERGED = { position: { not: null } } as const
const END = 2 ** 31 - 1

/** A change to a file, which has the name that it had just after. */
export type FileChange = Prisma.ChangeFileGetPayload<{ select: typeof COLUMNS }>

export interface FileChanges {
  items: FileChange[]
  total: number
  /** Also those that `among` leaves out. */
  allCount: number
}

/** The last that the history says of a path. */
export type LastSeen =
  | { fate: 'renamed'; change: FileChange['change']; today: string }
  | { fate: 'deleted' | 'changed' | 'unmerged'; change: FileChange['change'] }

/** From one position up to another, a file had this path. */
interface Span {
  path: string
  from: number
  before: number
}

/** Null for a path that no change has touched. */
export async function findLastSeen(projectId: string, path: string): Promise<LastSeen | null> {
  const newest = (where: Prisma.ChangeFileWhereInput): Promise<FileChange | null> =>
    db().changeFile.findFirst({
      where: { projectId, ...where },
      orderBy: NEWEST_FIRST,
      select: COLUMNS,
    })
  const [own, away] = await Promise.all([
    newest({ path, change: MERGED }),
    newest({ oldPath: path, change: MERGED }),
  ])
  if (away && away.change.position! > (own?.change.position ?? 0)) {
    const [today] = await followRenames(projectId, [
      { path: away.path, position: away.change.position },
    ])
    return { fate: 'renamed', change: away.change, today: today! }
  }
  if (own) return { fate: own.action === 'deleted' ? 'deleted' : 'changed', change: own.change }
  const unmerged = await newest({ path })
  return unmerged && { fate: 'unmerged', change: unmerged.change }
}

/** The merged changes of the file that had this path just before a position, under all its names. */
export async function listFileChanges(
  projectId: string,
  path: string,
  { page, before = END, among }: { page: number; before?: number; among?: string[] },
): Promise<FileChanges> {
  const spans = await spansOf(projectId, path, before)
  const all = {
    projectId,
    path: { in: spans.map((span) => span.path) },
    OR: spans.map((span) => ({
      path: span.path,
      change: { position: { gte: span.from, lt: span.before } },
    })),
  }
  const where = among ? { ...all, changeId: { in: among } } : all
  const [items, allCount] = await Promise.all([
    db().changeFile.findMany({
      where,
      orderBy: NEWEST_FIRST,
      select: COLUMNS,
      ...pageWindow(page),
    }),
    db().changeFile.count({ where: all }),
  ])
  return { items, total: among?.length ?? allCount, allCount }
}

/** What had the path before it was last renamed away is another file. */
async function spansOf(projectId: string, path: string, before: number): Promise<Span[]> {
  const renames = async (
    where: Prisma.ChangeFileWhereInput,
  ): Promise<{ oldPath: string; position: number }[]> => {
    const rows = await db().changeFile.findMany({
      where: { projectId, ...where },
      select: { oldPath: true, change: { select: { position: true } } },
    })
    return rows.flatMap(({ oldPath, change: { position } }) =>
      oldPath && position && position < before ? { oldPath, position } : [],
    )
  }
  const [away, into] = await Promise.all([
    renames({ oldPath: path }),
    renames({ path, action: 'renamed' }),
  ])
  const from = Math.max(0, ...away.map(({ position }) => position))
  const spans = [{ path, from, before }]
  for (const { oldPath, position } of into)
    if (position >= from) spans.push(...(await spansOf(projectId, oldPath, position)))
  return spans
}
