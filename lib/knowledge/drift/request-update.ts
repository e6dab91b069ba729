import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { requestJob } from '@/lib/jobs/job-queue'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'
import { requireEntry, requireVersion } from '@/lib/knowledge/entries/find-entry'
import { requireDistiller } from '@/lib/language-model/model-settings'
import { isUnderWay } from '@/lib/model/conversation'
import { jobStatusSchema, type JobStatus } from '@/lib/model/job'
import { writeProject } from '@/lib/projects/write-project'
import { proposeUpdateJob } from './propose-update'

/** The model's last reading of an entry's present version. */
export interface UpdateRun {
  status: JobStatus
  /** What it came to, or why it failed. */
  report: string | null
}

/** Has the project's model read an entry's diff, unless it is at that already. It never waits for it. */
export async function requestUpdate(
  access: Access<'entry.verify'>,
  { key, baseVersion }: EntryTarget,
): Promise<void> {
  await requireDistiller(access, 'model')
  await writeProject(access, async ({ projectId }) => {
    const entry = await requireEntry(projectId, key)
    requireVersion(entry, baseVersion)
    if (entry.status !== 'active' || (entry.validity === 'valid' && entry.drift.length === 0))
      throw new AppError('conflict', `${entry.key} does not need verifying.`)
    const last = await getUpdateRun(entry)
    if (last && isUnderWay(last.status)) return
    await db().job.deleteMany({
      where: { projectId, kind: proposeUpdateJob.kind, payload: { contains: entry.id } },
    })
    await requestJob(projectId, proposeUpdateJob, { entryId: entry.id, version: entry.version })
  })
}

export async function getUpdateRun({ id, projectId, version }: Entry): Promise<UpdateRun | null> {
  const payload = JSON.stringify({ entryId: id, version })
  const job = await db().job.findFirst({
    where: { projectId, kind: proposeUpdateJob.kind, payload },
  })
  return job && { status: jobStatusSchema.parse(job.status), report: job.error ?? job.outcome }
}
