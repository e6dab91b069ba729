import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'

const COMMIT = /^(?:https?:\/\/\S+\/commits?\/)?([0-9a-f]{4,64})$/
const PULL_REQUEST =
  /^(?:[#!]|(?:pr|pull request) ?#?|https?:\/\/\S+\/(?:pulls?|merge_requests|pull-requests)\/)?(\d{1,9})(?:\/\w*)?$/
/** Any shorter, and an id cannot be told from a word such as "added", or from a number. */
const USUAL_PREFIX = 7
const MAX_FOUND = 20

/**
 * The ids of the changes that a person may mean by the start of a commit's id, a pull request's
 * number, or the address of either. A commit that came with a merge stands for that merge.
 */
export async function findChangeIds(projectId: string, text: string): Promise<string[]> {
  const typed = text.trim().toLowerCase()
  const [, prefix = ''] = COMMIT.exec(typed) ?? []
  const [, number] = PULL_REQUEST.exec(typed) ?? []
  const isCommit = prefix.length >= USUAL_PREFIX || (/\d/.test(prefix) && /[a-f]/.test(prefix))
  return unique([
    ...(number ? await byPullRequest(projectId, Number(number)) : []),
    ...(isCommit ? await byCommit(projectId, prefix) : []),
  ])
}

/** The id of the one change that this commit or pull request belongs to. */
export async function requireChangeId(projectId: string, reference: string): Promise<string> {
  const [id, another] = await findChangeIds(projectId, reference)
  if (!id) throw new AppError('not-found', `The history has no change ${reference}.`)
  if (another)
    throw new AppError('invalid', `Several changes fit ${reference}. Give more of the commit’s id.`)
  return id
}

/** Every commit id that starts so, in a form that can use the index. */
export function startingWith(prefix: string): { gte: string; lte: string } {
  return { gte: prefix, lte: prefix.padEnd(64, 'f') }
}

async function byPullRequest(projectId: string, pullRequest: number): Promise<string[]> {
  const rows = await db().change.findMany({
    where: { projectId, pullRequest },
    select: { id: true },
    take: MAX_FOUND,
  })
  return rows.map(({ id }) => id)
}

async function byCommit(projectId: string, prefix: string): Promise<string[]> {
  const where = { projectId, commit: startingWith(prefix) }
  const own = await db().change.findMany({ where, select: { id: true }, take: MAX_FOUND })
  if (own.length > 0) return own.map(({ id }) => id)
  const merged = await db().branchCommit.findMany({
    where,
    select: { changeId: true },
    take: MAX_FOUND,
  })
  return merged.map(({ changeId }) => changeId)
}
