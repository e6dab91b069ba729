// Whether what a change was about is still in the repository.
import { db } from '@/lib/db/client'
import { roleOf } from '@/lib/ranking/files/roles'
import type { Candidate } from './find-candidates'
import { pathsToday, type ReadChange } from './stored-changes'

const NAME_IN_CODE = /\b(?:_*[a-z]+(?:_[a-z\d]+)+|[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+)+)\b/g
/** Where Markdown is the product, as a prompt is, it lies outside these. */
const PAPERS =
  /^[^/]*$|(?:^|\/)(?:docs?|documentation|change(?:log|s|sets?)|news|examples?|demos?|\.\w+)\/|readme|\.(?:rst|txt)$/i
/** With so many names in the message, some would be in the files if it still held. */
const ENOUGH_NAMES = 2

/** The change's files that exist, under today's names, source first. Null if it no longer holds. */
export async function standingFiles({
  change,
  finding,
  isRevert,
}: Candidate): Promise<string[] | null> {
  const files = await db().repositoryFile.findMany({
    where: { projectId: change.projectId, path: { in: await pathsToday(change) } },
    select: { path: true, content: true },
    orderBy: { path: 'asc' },
  })
  const work = files.filter(({ path }) => isWork(path))
  if (work.length === 0) return isRevert && (await onlyDeletedWork(change)) ? [] : null

  // A revert names what it took away, and a file over the size limit has no content.
  const names = new Set(isRevert ? [] : finding?.content.guidance?.match(NAME_IN_CODE))
  const hasName = ({ content }: { content: string }): boolean =>
    content === '' || [...names].some((name) => content.includes(name))
  if (names.size >= ENOUGH_NAMES && !work.some(hasName)) return null
  const tests = files.filter(({ path }) => roleOf(path) === 'test')
  return [...work, ...tests].map(({ path }) => path)
}

/** The revert of a new feature leaves no file, and its reason holds all the same. */
async function onlyDeletedWork({ id }: ReadChange): Promise<boolean> {
  const files = await db().changeFile.findMany({ where: { changeId: id } })
  const work = files.filter(({ path }) => isWork(path))
  return work.length > 0 && work.every(({ action }) => action === 'deleted')
}

function isWork(path: string): boolean {
  const role = roleOf(path)
  return role === 'source' || (role === 'docs' && !PAPERS.test(path))
}
