import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { findJob } from '@/lib/jobs/job-queue'

export interface HistoryStatus {
  /** Those of the followed branch that are stored. */
  changeCount: number
  /** How many are yet to be read. Null until they have been counted. */
  remaining: number | null
  isReading: boolean
  isShallow: boolean
  error: string | null
}

export async function getHistoryStatus({ project }: Access): Promise<HistoryStatus> {
  const projectId = project.id
  const [changeCount, cursor, job] = await Promise.all([
    db().change.count({ where: { projectId, position: { not: null } } }),
    db().historyCursor.findUnique({ where: { projectId } }),
    findJob(projectId, 'read-history'),
  ])
  return {
    changeCount,
    remaining: cursor?.remaining ?? null,
    isReading: job?.status === 'waiting' || job?.status === 'running',
    isShallow: Boolean(cursor?.cutOff),
    error: job?.error ?? null,
  }
}
