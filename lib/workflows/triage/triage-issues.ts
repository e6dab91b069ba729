import type { Access } from '@/lib/access/authorize'
import { unique } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { requestJob } from '@/lib/jobs/job-queue'
import { defineConsumer } from '@/lib/projects/events/consumer'
import { writeProject } from '@/lib/projects/write-project'
import { assessIssue } from './assess-issue'
import { publishByRuleJob, publishingRuleFor } from './publish-by-rule'

/** An issue often gets its description and its labels after it is opened. */
const NEW_FOR_MS = 7 * DAY_MS
const NOTHING_TO_SAY = { kind: 'related', chance: 0, isDuplicate: false }

/** Only its first opening brings an issue in, so none of an import or a first sync ever comes. */
export const triageIssues = defineConsumer({
  kind: 'triage-issues',
  title: 'Look for what to say of new issues',
  lane: 'triage',
  events: ['issue.opened', 'issue.changed'],
  async handle(access, events) {
    const opened = events.flatMap((event) =>
      event.type === 'issue.opened' && !event.isReopened ? event.issueId : [],
    )
    const isStillNew = { dismissedAt: null, createdAt: { gt: new Date(Date.now() - NEW_FOR_MS) } }
    const rows = await db().issue.findMany({
      where: {
        id: { in: unique(events.map(({ issueId }) => issueId)) },
        state: 'open',
        publications: { none: { status: 'live' } },
        OR: [{ id: { in: opened }, triageItem: null }, { triageItem: isStillNew }],
      },
    })
    for (const row of rows) await triage(access, toIssue(row))
  },
})

async function triage(access: Access, issue: Issue): Promise<void> {
  const found = await assessIssue(access, issue)
  await writeProject(access, async ({ projectId, now, emit }) => {
    const [issueId, update] = [issue.id, found ?? NOTHING_TO_SAY]
    if ((await db().issue.count({ where: { id: issueId } })) === 0) return
    const create = { ...update, projectId, issueId, createdAt: now }
    await db().triageItem.upsert({ where: { issueId }, create, update })
    emit({ type: 'issue.triaged', issueId })
    if (found && (await publishingRuleFor(issue, found)))
      await requestJob(projectId, publishByRuleJob, { issueId })
  })
}
