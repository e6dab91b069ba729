import type { Access } from '@/lib/access/authorize'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { ChangeRow } from '@/lib/db/rows'
import { namesInCommits, type NamedIssue } from '@/lib/model/names-in-commits'
import { followRenames } from './follow-renames'

interface Link extends Pick<ChangeRow, 'id' | 'commit' | 'position' | 'committedAt'> {
  /** It says that it fixes the issue, and does not just name it. */
  closes: boolean
}

export interface IssueChange extends Omit<ChangeRow, 'projectId' | 'changedAt'> {
  closes: boolean
  /** The first few, by today's names. */
  paths: string[]
}

export interface IssueChanges {
  /** The newest. */
  shown: IssueChange[]
  total: number
}

const MAX_SHOWN = 50
const MAX_PATHS = 8

/** For each issue, in their order, the commits of the changes that name it, newest first. */
export async function listChangeIds(
  { project }: Access,
  issues: NamedIssue[],
): Promise<string[][]> {
  const links = await findLinks(project.id, issues)
  return links.map((each) => each.map(({ commit }) => commit))
}

export async function getIssueChanges(
  { project }: Access,
  issue: NamedIssue,
): Promise<IssueChanges> {
  const [links = []] = await findLinks(project.id, [issue])
  const newest = links.slice(0, MAX_SHOWN)
  const ids = newest.map(({ id }) => id)
  const [rows, files] = await Promise.all([
    db().change.findMany({
      where: { id: { in: ids } },
      omit: { projectId: true, changedAt: true },
    }),
    db().changeFile.findMany({
      where: { changeId: { in: ids } },
      select: { changeId: true, path: true },
      orderBy: [{ changeId: 'asc' }, { path: 'asc' }],
    }),
  ])
  const filesOf = groupBy(files, ({ changeId }) => changeId)
  const listed = rows.flatMap(({ id, position }) =>
    (filesOf.get(id) ?? []).slice(0, MAX_PATHS).map(({ path }) => ({ id, path, position })),
  )
  const paths = await followRenames(project.id, listed)
  const shown = newest.flatMap(({ id, closes }) => {
    const row = rows.find((each) => each.id === id)
    return row
      ? { ...row, closes, paths: unique(paths.filter((_, at) => listed[at]!.id === id)) }
      : []
  })
  return { shown, total: links.length }
}

async function findLinks(projectId: string, issues: NamedIssue[]): Promise<Link[][]> {
  const names = issues.map(namesInCommits)
  const found: (Link & { target: string })[] = []
  for (const batch of inBatches(unique(names.flat()), 500)) {
    const rows = await db().changeReference.findMany({
      where: { projectId, kind: { in: ['closes', 'mentions'] }, target: { in: batch } },
      select: {
        kind: true,
        target: true,
        change: { select: { id: true, commit: true, position: true, committedAt: true } },
      },
    })
    for (const { kind, target, change } of rows)
      found.push({ ...change, target, closes: kind === 'closes' })
  }
  const byTarget = groupBy(found, ({ target }) => target)
  return names.map((own) => {
    const links = own.flatMap((name) => byTarget.get(name) ?? [])
    return [...groupBy(links, ({ id }) => id).values()]
      .map((same) => same.find(({ closes }) => closes) ?? same[0]!)
      .sort(newestFirst)
  })
}

/** Work that is not merged comes first. */
function newestFirst(a: Link, b: Link): number {
  const place = ({ position }: Link): number => position ?? Number.MAX_SAFE_INTEGER
  return (
    place(b) - place(a) ||
    Number(b.committedAt) - Number(a.committedAt) ||
    a.commit.localeCompare(b.commit)
  )
}
