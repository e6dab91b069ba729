// Keeps `CodeName` up to date. Its rows are only leads, which `Code` checks against git, so a
// branch that is rewritten or switched needs none of them taken back.
import type { Access } from '@/lib/access/authorize'
import { inBatches, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { CodeNameCursorRow } from '@/lib/db/rows'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { git } from '../git'
import { resolve, type History } from '../history'
import { listChanged, readNames, type NameChange, type Step } from './read-names'

/** What has changed in the code. Null if anything may have. */
export type Touched = { words: string[]; paths: string[] } | null

/** What was removed before these is not known. */
const MOST_COMMITS = 5000
const COMMITS_PER_READ = 200
const ROWS_PER_WRITE = 5000

/**
 * Reads the commits that are new. `onTouched` runs in the write that moves the cursor, so nothing
 * is missed after a crash. False if another process has read on meanwhile.
 */
export async function catchUpOnNames(
  access: Access,
  history: History,
  onTouched: (write: Write, touched: Touched) => Promise<void>,
): Promise<boolean> {
  const { folder, head, oldest: cutOff } = history
  const projectId = access.project.id
  let cursor = await db().codeNameCursor.findUnique({ where: { projectId } })
  let from = cursor?.head && cursor.cutOff === cutOff ? await resolve(folder, cursor.head) : null
  if (from === head) return true

  const save = (names: NameChange[], to: string | null, touched?: Touched): Promise<boolean> =>
    writeProject(access, async (write) => {
      if (!isSame(cursor, await db().codeNameCursor.findUnique({ where: { projectId } })))
        return false
      const position = cursor?.position ?? 0
      const data = names.map((name, at) => ({ ...name, projectId, position: position + at + 1 }))
      await db().codeName.createMany({ data })
      const moved = { projectId, head: to, cutOff, position: position + names.length }
      cursor = await db().codeNameCursor.upsert({
        where: { projectId },
        create: moved,
        update: moved,
      })
      if (touched !== undefined) await onTouched(write, touched)
      return true
    })

  const isFirst = from === null
  if (isFirst && cursor) {
    await writeProject(access, forgetNames)
    cursor = null
  }
  const steps = await stepsBetween(folder, from, head)
  for (const batch of inBatches(steps, COMMITS_PER_READ)) {
    const names = await readNames(folder, batch)
    for await (const rows of yieldingToRequests(inBatches(names, ROWS_PER_WRITE)))
      if (!(await save(rows, from))) return false
    const to = batch.at(-1)!.commit
    const touched = isFirst
      ? null
      : {
          words: unique(names.map(({ word }) => word)),
          paths: await listChanged(folder, from!, to),
        }
    if (!(await save([], (from = to), touched))) return false
  }
  return true
}

export async function forgetNames({ projectId }: Write): Promise<void> {
  await db().codeName.deleteMany({ where: { projectId } })
  await db().codeNameCursor.deleteMany({ where: { projectId } })
}

/** Oldest first. A merged branch is one step, so a name that never left its branch is not seen. */
async function stepsBetween(folder: string, from: string | null, head: string): Promise<Step[]> {
  const range = from ? [head, `^${from}`] : [head]
  const options = ['--first-parent', '--parents', `--max-count=${MOST_COMMITS}`]
  const lines = (await git(folder, ['rev-list', ...options, ...range, '--'])).split('\n')
  const steps = lines.filter(Boolean).map((line): Step => {
    const [commit, parent = null] = line.split(' ')
    return { commit: commit!, parent }
  })
  // Past the limit, or on another branch, one leap leads to where the steps start.
  const start = steps.length > 0 ? steps.at(-1)!.parent : head
  if (start && start !== from) steps.push({ commit: start, parent: from })
  return steps.reverse()
}

function isSame(a: CodeNameCursorRow | null, b: CodeNameCursorRow | null): boolean {
  return a?.head === b?.head && a?.position === b?.position
}
