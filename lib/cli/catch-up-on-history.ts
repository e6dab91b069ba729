import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { requestJob } from '@/lib/jobs/job-queue'
import { hasRepository } from '@/lib/model/project'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { refreshClone } from '@/lib/repository/clone'
import { refresh } from './refresh'

const PROGRESS_MS = 500

/** Reads what is new in the repository's history, or waits for the server that does. */
export async function catchUpOnHistory(access: Access): Promise<void> {
  if (!hasRepository(access.project)) return
  // Loaded only now, since the runner brings every kind of job with it.
  const { seeJobThrough } = await import('@/lib/workflows/background/run-jobs')
  const { id } = await requestJob(access.project.id, readHistoryJob)
  const timer = process.stderr.isTTY ? setInterval(showProgress, PROGRESS_MS, access) : undefined
  try {
    const job = await seeJobThrough(id)
    if (job?.error) throw new AppError('unavailable', job.error)
  } finally {
    clearInterval(timer)
    if (timer) process.stderr.write('\x1b[K')
  }
}

/** The same after a fetch, for a project with a URL. A failure of either is only a notice. */
export async function fetchHistory(access: Access): Promise<void> {
  await refresh(({ project }) => refreshClone(project), access)
  await refresh(catchUpOnHistory, access)
}

function showProgress(access: Access): void {
  getHistoryStatus(access).then(
    ({ changeCount, remaining }) =>
      remaining &&
      process.stderr.write(`${changeCount} of ${changeCount + remaining} changes\x1b[K\r`),
    // The reading itself says what is wrong.
    () => {},
  )
}
