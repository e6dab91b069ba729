import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { ChangeRow } from '@/lib/db/rows'
import { issueTitle, NOT_DELETED, type IssueState } from '@/lib/model/issue'
import { namesInCommits } from '@/lib/model/names-in-commits'
import { issueStateSchema } from '@/lib/model/stored-issue'
import { requireChangeId } from './find-change'
import { followRenames } from './follow-renames'
import { hostLinksOf, remoteOf, type HostLinks } from './host-links'

export type OtherChange = Pick<ChangeRow, 'commit' | 'title' | 'isPartlyReverted'>

interface TouchedFile {
  /** What it is called today. */
  path: string
  /** What it was called just after the change. */
  pathThen: string
  /** For a rename, what it was called before. */
  oldPath: string | null
  action: string
}

interface NamedByChange {
  key: string
  title: string
  state: IssueState
  status: string
  /** The change says that it fixes the issue, and does not just name it. */
  closes: boolean
}

export interface ChangeDetails extends Omit<ChangeRow, 'projectId' | 'changedAt'> {
  /** Of a very large change, only some. */
  files: TouchedFile[]
  issues: NamedByChange[]
  /** The change that took this one back. */
  revert: OtherChange | null
  /** The changes that this one took back. */
  reverted: OtherChange[]
  links: HostLinks | null
}

const MAX_FILES = 300
const OTHER = { commit: true, title: true, isPartlyReverted: true } as const

/** By a commit's id or the start of it, or by a pull request's number. */
export async function getChange({ project }: Access, reference: string): Promise<ChangeDetails> {
  const projectId = project.id
  const row = await db().change.findUnique({
    where: { id: await requireChangeId(projectId, reference) },
    omit: { projectId: true, changedAt: true },
    include: { files: { orderBy: { path: 'asc' }, take: MAX_FILES }, references: true },
  })
  if (!row) throw new AppError('not-found', `The history no longer has ${reference}.`)
  const { files, references, ...change } = row
  const { commit, position, revertedBy } = change
  const isRevert = references.some(({ kind }) => kind === 'reverts')
  const [paths, issues, revert, reverted, remote] = await Promise.all([
    followRenames(
      projectId,
      files.map(({ path }) => ({ path, position })),
    ),
    findNamedIssues(projectId, references),
    revertedBy
      ? db().change.findFirst({ where: { projectId, commit: revertedBy }, select: OTHER })
      : null,
    isRevert
      ? db().change.findMany({ where: { projectId, revertedBy: commit }, select: OTHER })
      : [],
    remoteOf(project),
  ])
  return {
    ...change,
    files: files.map(({ path, oldPath, action }, at) => ({
      path: paths[at]!,
      pathThen: path,
      oldPath,
      action,
    })),
    issues,
    revert,
    reverted,
    links: hostLinksOf(remote, change),
  }
}

/** Those that it fixes come first. */
async function findNamedIssues(
  projectId: string,
  references: { kind: string; target: string }[],
): Promise<NamedByChange[]> {
  const named = references.filter(({ kind }) => kind !== 'reverts')
  const targets = named.map(({ target }) => target)
  const keys = targets.flatMap((target) => [target, `#${target}`])
  const sourceIds = targets.flatMap((target) => [
    target.toUpperCase(),
    target.replace(/^gh-|^.*#/, ''),
  ])
  // Asked for together, SQLite would read every issue of the project.
  const found = await Promise.all(
    [{ foldedKey: { in: keys } }, { sourceId: { in: sourceIds } }].map((where) =>
      db().issue.findMany({
        where: { projectId, ...NOT_DELETED, ...where },
        omit: { body: true },
      }),
    ),
  )
  return [...new Map(found.flat().map((issue) => [issue.id, issue])).values()]
    .sort((a, b) => Number(a.createdAt) - Number(b.createdAt))
    .flatMap((issue) => {
      const names = namesInCommits(issue)
      const kinds = named.filter(({ target }) => names.includes(target)).map(({ kind }) => kind)
      if (kinds.length === 0) return []
      return {
        key: issue.key,
        title: issueTitle(issue),
        state: issueStateSchema.parse(issue.state),
        status: issue.status,
        closes: kinds.includes('closes'),
      }
    })
    .sort((a, b) => Number(b.closes) - Number(a.closes))
}
