import { groupBy, inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { roleOf } from '@/lib/ranking/files/roles'
import { followRenames } from '@/lib/repository/changes/follow-renames'
import { isFix } from './is-fix'

export interface Fix {
  changeId: string
  title: string
  /** More for a newer fix, and for one that touched few other files. */
  weight: number
}

/** Both in changes, so that a quiet project is read as a busy one is. */
export const RECENT_CHANGES = 1000
const HALF_LIFE = 500
/** A larger change does several things. */
const MAX_FILES = 30
const CHANGES_PER_QUERY = 250

/** By what each file is called today, newest first. */
export async function findRecentFixes(projectId: string): Promise<Map<string, Fix[]>> {
  const recent = await db().change.findMany({
    where: { projectId, position: { not: null } },
    orderBy: { position: 'desc' },
    select: { id: true },
    take: RECENT_CHANGES,
  })
  const ages = new Map(recent.map(({ id }, age) => [id, age]))
  const touched: (Fix & { path: string; position: number | null })[] = []
  for (const ids of inBatches([...ages.keys()], CHANGES_PER_QUERY)) {
    for (const { id, title, position, paths } of await fixesAmong(ids)) {
      const weight = 0.5 ** (ages.get(id)! / HALF_LIFE) / Math.sqrt(paths.length)
      touched.push(...paths.map((path) => ({ changeId: id, title, weight, path, position })))
    }
  }
  const today = await followRenames(projectId, touched)
  return groupBy(
    touched.map((fix, at) => ({ ...fix, path: today[at]! })),
    ({ path }) => path,
  )
}

async function fixesAmong(
  ids: string[],
): Promise<{ id: string; title: string; position: number | null; paths: string[] }[]> {
  const changes = await db().change.findMany({
    where: {
      id: { in: ids },
      isByBot: false,
      isBulk: false,
      fileCount: { lte: MAX_FILES },
      OR: [{ revertedBy: null }, { isPartlyReverted: true }],
    },
    orderBy: { position: 'desc' },
    select: { id: true, title: true, body: true, branch: true, position: true },
  })
  const fixes = changes.filter(isFix)
  const files = await db().changeFile.findMany({
    where: { changeId: { in: fixes.map(({ id }) => id) }, action: { not: 'deleted' } },
    select: { changeId: true, path: true },
  })
  const filesOf = groupBy(files, ({ changeId }) => changeId)
  return fixes.map(({ id, title, position }) => {
    const paths = filesOf.get(id)?.map(({ path }) => path) ?? []
    // The fault was not in the test or the changelog that came with its fix.
    const source = paths.filter((path) => roleOf(path) === 'source')
    return { id, title, position, paths: source.length > 0 ? source : paths }
  })
}
