import { OPERATOR } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { withAbortSignal } from '@/lib/core/abort-scope'
import { AppError } from '@/lib/core/app-error'
import { toFailure } from '@/lib/core/to-failure'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import type { Job } from './job'
import { claimJob, finishJob, renewLease, reportProgress, type ClaimedJob } from './job-queue'

const HEARTBEAT_MS = 2000
/** A job that stops its server would otherwise do so for ever, and never be listed as failed. */
const MOST_CUT_OFFS = 3
const CUT_OFF = 'The server keeps stopping while this runs, perhaps for lack of memory.'

export interface RunningJob {
  job: Job
  projectId: string
  ended: Promise<void>
}

/** Claims the next of these jobs that is due, and starts it. Null if none is. */
export async function startNextJob(
  jobs: Job[],
  among: Prisma.JobWhereInput = {},
): Promise<RunningJob | null> {
  const row = await claimJob({ AND: [among, { kind: { in: jobs.map(({ kind }) => kind) } }] })
  if (!row) return null
  const job = jobs.find(({ kind }) => kind === row.kind)!
  return { job, projectId: row.projectId, ended: runJob(job, row) }
}

async function runJob(job: Job, row: ClaimedJob): Promise<void> {
  const overtaking = new AbortController()
  const heartbeat = setInterval(() => {
    renewLease(row).then((isCurrent) => isCurrent || overtaking.abort(), toFailure)
  }, HEARTBEAT_MS)
  try {
    if (row.wasCutOff && row.failures >= MOST_CUT_OFFS) throw new AppError('unavailable', CUT_OFF)
    const { key } = await db().project.findUniqueOrThrow({ where: { id: row.projectId } })
    const access = await authorize(OPERATOR, key, 'project.read')
    const run = {
      payload: job.payload.parse(JSON.parse(row.payload)),
      overtaken: overtaking.signal,
      isCurrent: () => renewLease(row),
      report: (progress: string) => reportProgress(row, progress),
    }
    const outcome = await withAbortSignal(overtaking.signal, () => job.run(access, run))
    await finishJob(row, job, { outcome: outcome ?? null })
  } catch (error) {
    // The error of an overtaken run, such as one whose project is gone, concerns nobody.
    if (await renewLease(row)) await finishJob(row, job, { error: toFailure(error).message })
  } finally {
    clearInterval(heartbeat)
  }
}
