import { setTimeout as sleep } from 'node:timers/promises'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { toFailure } from '@/lib/core/to-failure'
import { db } from '@/lib/db/client'
import type { JobRow } from '@/lib/db/rows'
import { findDuplicates } from '@/lib/merging/duplicates'
import { embedInBackground } from '@/lib/search/embed-backlog'
import { checkProject } from '@/lib/trust/check-project'
import { claimJob, finishJob, LEASE_MS, renewLease, type JobKind } from './job-queue'

const POLL_MS = 1000

const JOBS: Record<JobKind, { run(access: Access): Promise<void>; repeatAfterMs: number }> = {
  'check-project': {
    run: (access) => checkProject(access).finally(() => findDuplicates(access)),
    repeatAfterMs: 60_000,
  },
  embed: { run: embedInBackground, repeatAfterMs: 60_000 },
}

/** Runs due jobs for as long as the server lives, through any outage of the database. */
export async function runJobsForever(): Promise<never> {
  for (;;) {
    const pause = await runDueJobs().then(
      () => POLL_MS,
      (error: unknown) => {
        console.error('Background work is paused:', error)
        return LEASE_MS
      },
    )
    await sleep(pause, undefined, { ref: false })
  }
}

export async function runDueJobs(): Promise<void> {
  for (let job = await claimJob(); job; job = await claimJob()) await runJob(job)
}

async function runJob(job: JobRow): Promise<void> {
  const { run, repeatAfterMs } = JOBS[job.kind as JobKind]
  const heartbeat = setInterval(() => void renewLease(job).catch(toFailure), LEASE_MS / 3)
  let failure: string | null = null
  try {
    const { key } = await db().project.findUniqueOrThrow({ where: { id: job.projectId } })
    await run(await authorize(OPERATOR, key, 'project.read'))
  } catch (error) {
    failure = toFailure(error).message
  } finally {
    clearInterval(heartbeat)
  }
  await finishJob(job, failure, repeatAfterMs)
}
