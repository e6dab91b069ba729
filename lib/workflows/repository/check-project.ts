import type { Access } from '@/lib/access/authorize'
import { defineJob, NO_PAYLOAD } from '@/lib/jobs/job'
import { wakeJob } from '@/lib/jobs/job-queue'
import { findDuplicates } from '@/lib/knowledge/merging/duplicates'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { hasRepository } from '@/lib/model/project'
import { checkPublishedChanges } from '@/lib/outputs/publishing/published-changes'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { refreshClone } from '@/lib/repository/clone'
import { syncRepository } from '@/lib/repository/sync-repository'
import { importRepository } from '@/lib/transfer/importing/import-repository'

export const checkProjectJob = defineJob({
  kind: 'check-project',
  title: 'Sync the repository and check the entries',
  lane: 'checks',
  payload: NO_PAYLOAD,
  retries: 2,
  repeatAfterMs: 60_000,
  startsByItself: true,
  run: (access) => checkProject(access).finally(() => findDuplicates(access)),
})

/** Fetches the repository, imports its knowledge, checks every entry against it, and reads its files again. */
export async function checkProject(access: Access): Promise<void> {
  try {
    await refreshClone(access.project)
    if (hasRepository(access.project)) await wakeJob(access.project.id, readHistoryJob)
    await importRepository(access)
  } finally {
    // A host that is down does not stop dates from passing.
    await checkValidity(access)
  }
  await syncRepository(access)
  await checkPublishedChanges(access)
}
