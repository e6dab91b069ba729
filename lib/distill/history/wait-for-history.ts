import { setTimeout as sleep } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { JobRun } from '@/lib/jobs/job'
import { findJob } from '@/lib/jobs/job-queue'
import { isUnderWay } from '@/lib/model/conversation'
import { jobStatusSchema, type JobKind } from '@/lib/model/job'
import { hasRepository } from '@/lib/model/project'

const PAUSE_MS = 500

/** Until all is read, nobody knows which changes were reverted, or which files are gone. */
export async function waitForHistory({ project }: Access, run: JobRun): Promise<void> {
  for (;;) {
    const kind = await stillToRun(project.id)
    if (!kind) return
    const job = await findJob(project.id, kind)
    if (job && !job.error && isUnderWay(jobStatusSchema.parse(job.status))) {
      await run.report('Waiting until the repository has been read…')
      await sleep(PAUSE_MS, undefined, { signal: run.overtaken })
    } else if ((await stillToRun(project.id)) === kind) {
      const message = `The repository has not been read to its end. ${job?.error ?? ''}`
      throw new AppError('unavailable', message.trim())
    }
  }
}

async function stillToRun(projectId: string): Promise<JobKind | null> {
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } })
  if (!hasRepository(project)) return null
  if (!project.repositorySyncedAt) return 'check-project'
  const cursor = await db().historyCursor.findUnique({ where: { projectId } })
  return cursor && (cursor.head || cursor.total === 0) ? null : 'read-history'
}
