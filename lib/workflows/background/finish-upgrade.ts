import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { defineJob, NO_PAYLOAD } from '@/lib/jobs/job'
import { markWeakGuidance } from '@/lib/knowledge/entries/mark-weak-guidance'
import { renewDerived } from '@/lib/knowledge/entries/renew-derived'
import { storeDoubts } from '@/lib/knowledge/trust/store-doubts'
import { markReportEnds } from '@/lib/outputs/publishing/mark-report-ends'
import { storePublishedIssues } from '@/lib/outputs/publishing/store-published-issues'

export const finishUpgradeJob = defineJob({
  kind: 'finish-upgrade',
  title: 'Finish the upgrade',
  lane: 'checks',
  payload: NO_PAYLOAD,
  retries: Infinity,
  run: finishUpgrade,
})

/** The part of a migration that SQL cannot do. The migration asks for it, and it is safe to repeat. */
async function finishUpgrade(access: Access): Promise<void> {
  await storeDoubts(access)
  await renewDerived(access)
  await markWeakGuidance(access)
  await markReportEnds(access)
  await storePublishedIssues(access)
  // So that the next check finds the duplicates in large groups, which went unnoticed.
  await db().entry.updateMany({
    where: { projectId: access.project.id },
    data: { comparedVersion: 0 },
  })
}
