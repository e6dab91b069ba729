// A project has at most one rule for each action, and none until a lead turns it on.
import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { db } from '@/lib/db/client'
import { textsSchema } from '@/lib/model/stored-entry'
import type { Rule, RuleAction } from '@/lib/model/triage'
import { writeProject } from '@/lib/projects/write-project'

/** It acts only on what is opened or closed after `since`. */
export type ActiveRule = Rule & { since: Date; actorName: string }

const columnsSchema = z.object({ labels: textsSchema, types: textsSchema })

export async function findRule(projectId: string, action: RuleAction): Promise<ActiveRule | null> {
  const row = await db().triageRule.findUnique({
    where: { projectId_action: { projectId, action } },
  })
  if (!row) return null
  const { leastChance, allowsPublic, since, actorName } = row
  return { action, leastChance, allowsPublic, since, actorName, ...columnsSchema.parse(row) }
}

export function turnRuleOn(
  access: Access<'settings.manage'>,
  { rule, seen }: { rule: Rule; seen: Date | null },
): Promise<void> {
  return writeProject(access, async (write) => {
    const { projectId, now: since } = write
    await removeRule(projectId, rule.action, seen)
    const data = { ...write.redact(rule), projectId, since, actorName: access.actor.name }
    await db().triageRule.create({ data })
    write.emit({ type: 'settings.changed' })
  })
}

export function turnRuleOff(
  access: Access<'settings.manage'>,
  { action, seen }: { action: RuleAction; seen: Date | null },
): Promise<void> {
  return writeProject(access, async (write) => {
    await removeRule(write.projectId, action, seen)
    write.emit({ type: 'settings.changed' })
  })
}

async function removeRule(projectId: string, action: RuleAction, seen: Date | null): Promise<void> {
  const current = await findRule(projectId, action)
  requireUnchanged('this rule', seen?.getTime() ?? 0, current?.since.getTime() ?? 0)
  await db().triageRule.deleteMany({ where: { projectId, action } })
}
