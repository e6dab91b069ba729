import { TRIAGE_RULE } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { addIssueThread } from '@/lib/distill/add-conversation'
import { isCoveredBy } from '@/lib/model/triage'
import { defineConsumer } from '@/lib/projects/events/consumer'
import { findRule } from './rules'

/** The comment that gives the fix may come after the closing. A thread is read on from where it was. */
export const distilClosed = defineConsumer({
  kind: 'distil-closed',
  title: 'Distil closed issues, by the triage rule',
  lane: 'triage',
  events: ['issue.closed', 'issue.discussed'],
  async handle({ project }, events) {
    const rule = await findRule(project.id, 'distil')
    if (!rule) return
    const access = await authorize(TRIAGE_RULE, project.key, 'conversation.distill')
    const ids = unique(events.map(({ issueId }) => issueId))
    const rows = await db().issue.findMany({
      where: { id: { in: ids }, state: 'closed', closedAt: { gte: rule.since } },
    })
    for (const issue of rows.map(toIssue).filter((one) => isCoveredBy(rule, one))) {
      // One that was purged, or has just been reopened, must not hold up the others.
      await addIssueThread(access, issue.key, 'built-in').catch((error: unknown) => {
        if (!isAppError(error)) throw error
      })
    }
  },
})
