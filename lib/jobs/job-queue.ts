// The rows of Job. A row is due at `dueAt`: to start, to be tried again, to repeat or to be taken over.
import { db } from '@/lib/db/client'
import type { JobRow, Prisma } from '@/lib/db/rows'
import type { JobKind } from '@/lib/model/job'
import { waitAfter, type Job } from './job'

/** A running job renews its lease; when its server dies, another takes it over after this long. */
export const LEASE_MS = 30_000

export interface ClaimedJob extends JobRow {
  /** Its last run never ended, because that server stopped. This counts as a failure. */
  wasCutOff: boolean
}

/** Asks for a job to run as soon as a server is free. One that is running is overtaken, and starts again. */
export function requestJob<Payload extends object>(
  projectId: string,
  job: Job<JobKind, Payload>,
  ...[payload]: object extends Payload ? [] : [NoInfer<Payload>]
): Promise<JobRow> {
  const key = keyOf(projectId, job, payload)
  return db().job.upsert({
    where: { projectId_kind_payload: key },
    create: { ...key, ...waiting() },
    update: { ...waiting(), generation: { increment: 1 } },
  })
}

/** Starts a job that has nothing to do. One that waits, runs or has failed is left as it is. */
export async function wakeJob(projectId: string, job: Job): Promise<void> {
  const key = keyOf(projectId, job)
  const { id, status } = await db().job.upsert({
    where: { projectId_kind_payload: key },
    create: { ...key, ...waiting() },
    // With something to update, it is one statement, which two servers may send at once.
    update: { kind: job.kind },
  })
  if (status === 'done') await db().job.updateMany({ where: { id, status }, data: waiting() })
}

/** Runs a failed job again now. It keeps its error until it has run. */
export async function retryJob(id: string): Promise<void> {
  await db().job.updateMany({
    where: { id, status: 'failed' },
    data: { status: 'waiting', dueAt: new Date() },
  })
}

/** Whoever is running it finds that it was overtaken, and stops. False if it was done or cancelled. */
export async function cancelJob(id: string): Promise<boolean> {
  const { count } = await db().job.updateMany({
    where: { id, status: { in: ['waiting', 'running', 'failed'] } },
    data: { status: 'cancelled', dueAt: null, error: null, generation: { increment: 1 } },
  })
  return count > 0
}

export function findJob(projectId: string, kind: JobKind): Promise<JobRow | null> {
  return db().job.findFirst({ where: { projectId, kind } })
}

/** Takes the job that has been due longest. Of several servers that try, one gets it. */
export async function claimJob(among: Prisma.JobWhereInput): Promise<ClaimedJob | null> {
  const row = await db().job.findFirst({
    where: { ...among, dueAt: { lte: new Date() } },
    orderBy: { dueAt: 'asc' },
  })
  if (!row) return null
  const wasCutOff = row.status === 'running'
  const failures = row.failures + Number(wasCutOff)
  const claim = {
    status: 'running',
    generation: row.generation + 1,
    dueAt: after(LEASE_MS),
    failures,
  }
  const { count } = await db().job.updateMany({
    // A renewed lease keeps its generation, but is no longer due.
    where: { id: row.id, generation: row.generation, dueAt: row.dueAt },
    data: claim,
  })
  return count > 0 ? { ...row, ...claim, wasCutOff } : claimJob(among)
}

/** False if the job was cancelled, asked for again or taken over since it was claimed. */
export async function renewLease(row: JobRow): Promise<boolean> {
  const { count } = await db().job.updateMany({
    where: stillRunning(row),
    data: { dueAt: after(LEASE_MS) },
  })
  return count > 0
}

export async function reportProgress(row: JobRow, progress: string): Promise<void> {
  await db().job.updateMany({ where: stillRunning(row), data: { outcome: progress } })
}

/** Notes how a run ended, and when the next is due. A run that was overtaken changes nothing. */
export async function finishJob(
  row: JobRow,
  job: Job,
  { error = null, outcome = null }: Partial<Pick<JobRow, 'error' | 'outcome'>>,
): Promise<void> {
  const failures = error === null ? 0 : row.failures + 1
  const wait = waitAfter(failures, job)
  await db().job.updateMany({
    where: stillRunning(row),
    data: {
      status: error === null ? 'done' : 'failed',
      error,
      outcome,
      failures,
      finishedAt: new Date(),
      dueAt: wait === undefined ? null : after(wait),
    },
  })
}

function keyOf(
  projectId: string,
  job: Job,
  payload: object = {},
): Pick<JobRow, 'projectId' | 'kind' | 'payload'> {
  // Parsing puts the keys in the schema's order, so equal payloads give equal text.
  return { projectId, kind: job.kind, payload: JSON.stringify(job.payload.parse(payload)) }
}

function waiting(): Pick<JobRow, 'status' | 'dueAt' | 'error' | 'failures'> {
  return { status: 'waiting', dueAt: new Date(), error: null, failures: 0 }
}

function stillRunning({ id, generation }: JobRow): Prisma.JobWhereInput {
  return { id, generation, status: 'running' }
}

function after(ms: number): Date {
  return new Date(Date.now() + ms)
}
