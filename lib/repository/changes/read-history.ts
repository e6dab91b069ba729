import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { HistoryCursorRow } from '@/lib/db/rows'
import { defineJob, NO_PAYLOAD, type JobRun } from '@/lib/jobs/job'
import { writeProject } from '@/lib/projects/write-project'
import { refreshClone } from '../clone'
import { resolve } from '../history'
import { openHistory, type HistorySource } from './open-history'
import { readFollowedBranch } from './read-followed-branch'
import { readOtherBranches } from './read-other-branches'
import type { Reading } from './reading'

/** Every check wakes it. */
export const readHistoryJob = defineJob({
  kind: 'read-history',
  title: 'Read the repository’s history',
  lane: 'history',
  payload: NO_PAYLOAD,
  retries: 2,
  repeatAfterMs: 15 * 60_000,
  run: readHistory,
})

async function readHistory(access: Access, { isCurrent }: JobRun): Promise<void> {
  const { id: projectId, repositoryPath, repositoryUrl, repositoryBranch } = access.project
  const cursor = await db().historyCursor.findUnique({ where: { projectId } })
  const source = await openFresh(access, cursor)
  if (!source) return
  const stillConnected = { id: projectId, repositoryPath, repositoryUrl, repositoryBranch }
  const reading: Reading = {
    projectId,
    source,
    write: (work) =>
      writeProject(access, async (write) => {
        if (!(await isCurrent()) || (await db().project.count({ where: stillConnected })) === 0)
          throw new AppError('conflict', 'The repository changed while its history was read.')
        return work(write)
      }),
  }
  await readFollowedBranch(reading, cursor)
  await readOtherBranches(reading, repositoryUrl !== null, cursor)
}

/** Another server may have read further than this one's clone goes, which is no rewind. */
async function openFresh(
  { project }: Access,
  cursor: HistoryCursorRow | null,
): Promise<HistorySource | null> {
  const source = await openHistory(project)
  if (!source || !project.repositoryUrl || !cursor?.head) return source
  if (await resolve(source.folder, cursor.head)) return source
  await refreshClone(project)
  return openHistory(project)
}
