import type { Access } from '@/lib/access/authorize'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { trackerOf } from '@/lib/issues/trackers/stored-tracker'
import { issueTitle } from '@/lib/model/issue'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import { isCoveredBy, TRIAL_ISSUES, type Rule } from '@/lib/model/triage'
import { assessIssue } from './assess-issue'

export interface Trial {
  key: string
  title: string
  acts: boolean
  /** What it would have done, or why nothing. */
  outcome: string
}

/** What a rule would have done to the latest issues, by today's library. It changes nothing. */
export async function tryRule(access: Access, rule: Rule): Promise<Trial[]> {
  const isPublishing = rule.action === 'publish'
  const rows = await db().issue.findMany({
    where: { projectId: access.project.id, state: isPublishing ? { not: 'deleted' } : 'closed' },
    orderBy: isPublishing ? { createdAt: 'desc' } : { closedAt: { sort: 'desc', nulls: 'last' } },
    take: TRIAL_ISSUES,
  })
  const trials: Trial[] = []
  for await (const issue of yieldingToRequests(rows.map(toIssue))) {
    const [acts, outcome] = await outcomeOf(access, rule, issue)
    trials.push({ key: issue.key, title: issueTitle(issue), acts, outcome })
  }
  return trials
}

async function outcomeOf(access: Access, rule: Rule, issue: Issue): Promise<[boolean, string]> {
  if (!isCoveredBy(rule, issue)) return [false, 'Another label or type']
  if (rule.action === 'distil') return [true, 'Would distil it']
  const found = await assessIssue(access, issue)
  if (!found) return [false, 'Nothing confident to say']
  if (found.chance < rule.leastChance) return [false, `Left in the queue, at ${found.chance}%`]
  if (!rule.allowsPublic && (await trackerOf(issue))?.isPublic)
    return [false, 'Left in the queue, since outsiders could read it']
  return [true, `Would publish the ${OUTPUT_NAMES[found.kind].noun}, at ${found.chance}%`]
}
