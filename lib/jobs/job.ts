import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import type { JobKind } from '@/lib/model/job'

/**
 * How many projects a server works for at once in each lane. A project runs one job at a time in a
 * lane, so its slow git host, tracker or model holds up no other project, and none of its other lanes.
 */
export const LANES = {
  checks: 8,
  trackers: 8,
  webhooks: 8,
  triage: 4,
  models: 4,
  judging: 4,
  distilling: 2,
  history: 2,
  embedding: 1,
  upkeep: 1,
  quick: 2,
}
export type Lane = keyof typeof LANES

/** Background work for one project. It may be run again at any point, so it must be safe to repeat. */
export interface Job<Kind extends JobKind = JobKind, Payload extends object = object> {
  kind: Kind
  /** What it does, as an admin reads it in the list of failed jobs. */
  title: string
  lane: Lane
  /** What it works on. A project has one job for each kind and payload. */
  payload: z.ZodType<Payload>
  /** How often it is tried again after a failure, each time after a longer wait. */
  retries: number
  /** It runs again this long after it has succeeded, or has used up its retries. */
  repeatAfterMs?: number
  /** A server runs it when it first meets a project, so nobody has to ask for it. */
  startsByItself?: true
  /** It may return what it came to, for people. */
  run(access: Access, run: JobRun<Payload>): Promise<string | void>
}

export interface JobRun<Payload = object> {
  payload: Payload
  /** Fires once the job has been cancelled, asked for again, or taken over by another server. */
  overtaken: AbortSignal
  /** False if it has been overtaken. Inside `writeProject`, the answer holds until the commit. */
  isCurrent(): Promise<boolean>
  /** Says how far it has come, for people. It is the job's outcome until the run ends. */
  report(progress: string): Promise<void>
}

export const NO_PAYLOAD: z.ZodType<object> = z.object({})

const BACKOFF = { firstMs: 10_000, factor: 4, mostMs: 15 * 60_000 }

export function defineJob<Kind extends JobKind, Payload extends object>(
  job: Job<Kind, Payload>,
): Job<Kind, Payload> {
  return job
}

/** How long until a job runs again, after so many failures in a row. Undefined if it does not. */
export function waitAfter(failures: number, { retries, repeatAfterMs }: Job): number | undefined {
  if (failures === 0 || failures > retries) return repeatAfterMs
  return Math.min(BACKOFF.firstMs * BACKOFF.factor ** (failures - 1), BACKOFF.mostMs)
}
