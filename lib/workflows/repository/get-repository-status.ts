import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { problemsSchema } from '@/lib/db/records/source'
import type { Problem } from '@/lib/formats/format'
import { findJob } from '@/lib/jobs/job-queue'
import { getHistoryStatus, type HistoryStatus } from '@/lib/repository/changes/get-history-status'
import { stampOf } from './connect-repository'

export interface RepositoryStatus {
  /** Its path or URL. */
  location: string | null
  branch: string | null
  /** Changes with those two. A change names the one that it saw, or '' for none. */
  stamp: string
  fileCount: number
  history: HistoryStatus
  syncedAt: Date | null
  isSyncing: boolean
  error: string | null
  /** What was wrong with its knowledge files when they were last imported. */
  problems: Problem[]
}

export async function getRepositoryStatus(access: Access): Promise<RepositoryStatus> {
  const { project } = access
  const [row, fileCount, job, history] = await Promise.all([
    db().project.findUniqueOrThrow({ where: { id: project.id } }),
    db().repositoryFile.count({ where: { projectId: project.id } }),
    findJob(project.id, 'check-project'),
    getHistoryStatus(access),
  ])
  return {
    location: row.repositoryUrl ?? row.repositoryPath,
    branch: row.repositoryBranch,
    stamp: stampOf(row),
    fileCount,
    history,
    syncedAt: row.repositorySyncedAt,
    isSyncing: job?.status === 'waiting' || job?.status === 'running',
    error: job?.error ?? null,
    problems: problemsSchema.parse(row.knowledgeProblems ?? []),
  }
}
