import { z } from 'zod'
import { TRIAGE_RULE } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { isAppError, type ErrorCode } from '@/lib/core/app-error'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { defineJob } from '@/lib/jobs/job'
import { isCoveredBy, type Assessment } from '@/lib/model/triage'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import { publishOutput } from '@/lib/outputs/publishing/publish-output'
import { assessIssue } from './assess-issue'
import { findRule, type ActiveRule } from './rules'

const MAY_PASS: ErrorCode[] = ['unavailable', 'rate-limited', 'conflict']

export const publishByRuleJob = defineJob({
  kind: 'publish-by-rule',
  title: 'Publish on a new issue, by the triage rule',
  lane: 'triage',
  payload: z.object({ issueId: z.string() }),
  retries: 5,
  run: ({ project }, { payload }) => publishByRule(project.key, payload.issueId),
})

/** Null unless it is for this issue. It acts once: what a person has reverted or dismissed stays so. */
export async function publishingRuleFor(
  issue: Issue,
  { chance }: Assessment,
): Promise<ActiveRule | null> {
  const rule = await findRule(issue.projectId, 'publish')
  if (!rule || issue.createdAt < rule.since) return null
  if (chance < rule.leastChance || !isCoveredBy(rule, issue)) return null
  const isUntouched = { state: 'open', publications: { none: {} } }
  const where = { issueId: issue.id, dismissedAt: null, issue: isUntouched }
  return (await db().triageItem.count({ where })) > 0 ? rule : null
}

/** The issue, its hits and the rule may all have changed since this was asked for. */
async function publishByRule(projectKey: string, issueId: string): Promise<void> {
  const access = await authorize(TRIAGE_RULE, projectKey, 'issue.publish')
  const row = await db().issue.findUnique({ where: { id: issueId } })
  if (!row) return
  const issue = toIssue(row)
  const found = await assessIssue(access, issue)
  const rule = found && (await publishingRuleFor(issue, found))
  if (!rule) return
  try {
    await publish(access, issue, found, rule)
    await noteError(issueId, null)
  } catch (error) {
    if (!isAppError(error)) throw error
    await noteError(issueId, redact(error.message))
    if (MAY_PASS.includes(error.code)) throw error
  }
}

async function publish(
  access: Access<'issue.publish'>,
  { key: issue }: Issue,
  { kind }: Assessment,
  { allowsPublic: allowPublic }: ActiveRule,
): Promise<void> {
  const prepared = await prepareOutput(access, { issue, kind, ranker: 'default', notes: 'keep' })
  await publishOutput(access, prepared, { allowPublic })
}

async function noteError(issueId: string, error: string | null): Promise<void> {
  await db().triageItem.updateMany({ where: { issueId }, data: { error } })
}
