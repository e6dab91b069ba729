import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { jobsOf, listTrackers } from '@/lib/issues/trackers/stored-tracker'
import type { JobKind } from '@/lib/model/job'
import { hasRepository } from '@/lib/model/project'

export interface FailingSync {
  source: 'tracker' | 'repository'
  /** What it means for someone who relies on the data. It holds nobody else's words. */
  warning: string
  /** Often in the other server's words. */
  cause: string
  /** When it last succeeded, if it ever has. */
  syncedAt: Date | null
}

const SYNCS: JobKind[] = ['sync-tracker', 'check-project']

/** The sources whose last sync failed, so that what Cairn holds of them may be behind. */
export async function findFailingSyncs({ project }: Access): Promise<FailingSync[]> {
  const jobs = await db().job.findMany({
    where: { projectId: project.id, kind: { in: SYNCS }, error: { not: null } },
    select: {
      kind: true,
      error: true,
      payload: true,
      project: { select: { repositorySyncedAt: true } },
    },
    orderBy: [{ kind: 'desc' }, { id: 'asc' }],
  })
  const trackers = jobs.length > 0 ? await listTrackers(project.id) : []
  return jobs.flatMap(
    ({ kind, error, payload, project: { repositorySyncedAt } }): FailingSync[] => {
      const cause = error!
      if (kind === 'sync-tracker') {
        const tracker = trackers.find((tracker) => jobsOf(tracker).payload === payload)
        if (!tracker) return []
        const which = trackers.length > 1 ? ` from ${tracker.name}` : ''
        const warning = `Issues are not syncing${which}, so some may be missing or out of date.`
        return [{ source: 'tracker', warning, cause, syncedAt: tracker.syncedAt }]
      }
      const warning = 'The repository is not syncing, so entries and files may be behind the code.'
      return hasRepository(project)
        ? [{ source: 'repository', warning, cause, syncedAt: repositorySyncedAt }]
        : []
    },
  )
}
