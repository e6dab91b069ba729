import { db } from '@/lib/db/client'
import type { JobRow } from '@/lib/db/rows'

export type JobKind = 'check-project' | 'embed'

/** A running job renews its lease; when its server dies, another takes it over after this long. */
export const LEASE_MS = 30_000

/** Asks for a job to run as soon as a server is free. One that is running will run again. */
export async function requestJob(projectId: string, kind: JobKind): Promise<void> {
  const waiting = { status: 'waiting', dueAt: new Date(), error: null }
  await db().job.upsert({
    where: { projectId_kind_subject: { projectId, kind, subject: '' } },
    create: { projectId, kind, ...waiting },
    update: { ...waiting, turn: { increment: 1 } },
  })
}

export function findJob(projectId: string, kind: JobKind): Promise<JobRow | null> {
  return db().job.findFirst({ where: { projectId, kind } })
}

/** Takes the job that has been due longest. Of several servers that try, one gets it. */
export async function claimJob(): Promise<JobRow | null> {
  const job = await db().job.findFirst({
    where: { dueAt: { lte: new Date() } },
    orderBy: { dueAt: 'asc' },
  })
  if (!job) return null
  const claim = { status: 'running', turn: job.turn + 1, dueAt: new Date(Date.now() + LEASE_MS) }
  return (await updateIfCurrent(job, claim)) ? { ...job, ...claim } : claimJob()
}

export async function renewLease(job: JobRow): Promise<void> {
  await db().job.updateMany({
    where: { id: job.id, turn: job.turn, status: 'running' },
    data: { dueAt: new Date(Date.now() + LEASE_MS) },
  })
}

export async function finishJob(
  job: JobRow,
  error: string | null,
  repeatAfterMs: number,
): Promise<void> {
  await updateIfCurrent(job, {
    status: error === null ? 'done' : 'failed',
    error,
    finishedAt: new Date(),
    dueAt: new Date(Date.now() + repeatAfterMs),
  })
}

async function updateIfCurrent(job: JobRow, data: Partial<JobRow>): Promise<boolean> {
  const { count } = await db().job.updateMany({ where: { id: job.id, turn: job.turn }, data })
  return count > 0
}
