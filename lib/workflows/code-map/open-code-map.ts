import type { Access } from '@/lib/access/authorize'
import { projectCache } from '@/lib/core/cache'
import { db } from '@/lib/db/client'
import { cachedPerProject } from '@/lib/projects/cached-per-project'
import { findCitedPlaces } from './cited-places'
import { buildTree, type CodeTree } from './code-tree'
import { findRecentFixes, type Fix } from './recent-fixes'

/** The repository's files, with the entries and the recent fixes of each. */
export interface CodeMap {
  tree: CodeTree
  fixes: Map<string, Fix[]>
}

interface Kept<Value> {
  stamp: string
  value: Promise<Value>
}

/** Its files and fixes are current. In a large library, its entries may be some seconds behind. */
export async function openCodeMap(access: Access): Promise<CodeMap> {
  const projectId = access.project.id
  const [files, fixes] = await Promise.all([keptFiles(projectId), keptFixes(projectId)])
  const basis = `${files.stamp} ${fixes.stamp}`
  return cachedPerProject(access, { name: 'code-map', basis }, async () => {
    const [paths, byPath] = await Promise.all([files.value, fixes.value])
    return {
      tree: buildTree(paths, await findCitedPlaces(projectId, paths), byPath),
      fixes: byPath,
    }
  })
}

export async function listFilePaths({ project }: Access): Promise<ReadonlySet<string>> {
  return (await keptFiles(project.id)).value
}

const LATEST = { orderBy: { changedAt: 'desc' }, select: { changedAt: true } } as const

async function keptFiles(projectId: string): Promise<Kept<Set<string>>> {
  const where = { projectId }
  const [count, latest] = await Promise.all([
    db().repositoryFile.count({ where }),
    db().repositoryFile.findFirst({ where, ...LATEST }),
  ])
  return keep('file-paths', projectId, `${count} ${latest?.changedAt}`, async () => {
    const rows = await db().repositoryFile.findMany({ where, select: { path: true } })
    return new Set(rows.map(({ path }) => path))
  })
}

async function keptFixes(projectId: string): Promise<Kept<Map<string, Fix[]>>> {
  const where = { projectId }
  const [count, latest] = await Promise.all([
    db().change.count({ where }),
    db().change.findFirst({ where, ...LATEST }),
  ])
  return keep('recent-fixes', projectId, `${count} ${latest?.changedAt}`, () =>
    findRecentFixes(projectId),
  )
}

/** Most writes touch neither files nor changes, so these outlast the map. */
function keep<Value>(
  name: string,
  projectId: string,
  stamp: string,
  read: () => Promise<Value>,
): Kept<Value> {
  const cache = projectCache<Kept<Value>>(name)
  const known = cache.get(projectId)
  if (known?.stamp === stamp) return known
  const kept = { stamp, value: read() }
  cache.set(projectId, kept)
  kept.value.catch(() => cache.delete(projectId))
  return kept
}
