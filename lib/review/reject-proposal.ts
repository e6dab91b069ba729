import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { requireDecidable, recordDecision } from './decide'
import { requireProposal } from './stored-proposal'

export function rejectProposal(
  access: Access<'proposal.decide'>,
  key: string,
  reason: string,
): Promise<void> {
  return writeProject(access, async (write) => {
    const proposal = await requireDecidable(access, write, key)
    await recordDecision(write, proposal, { status: 'rejected', reason })
    await db().refusal.create({
      data: {
        projectId: write.projectId,
        proposalId: proposal.id,
        hash: proposal.contentHash,
        reason: write.redact(`${access.actor.name} rejected it as ${proposal.key}: ${reason}`),
      },
    })
  })
}

/** Takes a rejection back: the proposal waits again, and the rejection is forgotten. */
export function reopenProposal(access: Access<'proposal.decide'>, key: string): Promise<void> {
  return writeProject(access, async (write) => {
    const { id, status, title } = await requireProposal(write.projectId, key)
    if (status !== 'rejected')
      throw new AppError('conflict', `${key} is ${status}, so it cannot be reopened.`)
    await db().refusal.deleteMany({ where: { proposalId: id } })
    await db().proposal.update({
      where: { id },
      data: {
        status: 'waiting',
        deciderId: null,
        deciderName: null,
        decisionReason: null,
        decidedAt: null,
      },
    })
    await recordActivity(write, 'proposal.reopened', key.toUpperCase(), title)
  })
}
