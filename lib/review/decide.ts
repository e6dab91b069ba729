import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { recordActivity, writeProject, type Write } from '@/lib/projects/write-project'
import type { ProposalStatus } from './proposal-model'
import { requireProposal, type Proposal } from './stored-proposal'

/** What became of each proposal of a bulk decision. One that fails does not hold up the rest. */
export interface BulkOutcome {
  done: string[]
  failed: { key: string; message: string }[]
}

export function isOwn({ actor }: Access, proposal: Pick<Proposal, 'origin' | 'actorId'>): boolean {
  return proposal.origin === 'person' && proposal.actorId === actor.id
}

/** Inside a write, whose lock is what keeps two reviewers from both deciding it. */
async function requireUndecided(write: Write, key: string): Promise<Proposal> {
  const proposal = await requireProposal(write.projectId, key)
  if (proposal.status !== 'waiting') {
    throw new AppError(
      'conflict',
      `${proposal.key} was already ${proposal.status} by ${proposal.deciderName}.`,
    )
  }
  return proposal
}

export async function requireDecidable(
  access: Access<'proposal.decide'>,
  write: Write,
  key: string,
): Promise<Proposal> {
  const proposal = await requireUndecided(write, key)
  if (isOwn(access, proposal) && !access.grants['proposal.decide-own']) {
    throw new AppError(
      'forbidden',
      `You wrote ${proposal.key}, so another reviewer or a lead has to decide it.`,
    )
  }
  return proposal
}

interface Decision {
  status: Exclude<ProposalStatus, 'waiting'>
  reason?: string
  entryId?: string
  /** The proposal that takes its place. Purging that one takes this one too. */
  replacedById?: string
}

export async function recordDecision(
  write: Write,
  proposal: Proposal,
  { status, reason = '', entryId, replacedById }: Decision,
): Promise<void> {
  const { actorId: deciderId, actorName: deciderName } = write.signature
  await db().proposal.update({
    where: { id: proposal.id },
    data: {
      status,
      entryId,
      replacedById,
      deciderId,
      deciderName,
      decisionReason: write.redact(reason),
      decidedAt: write.now,
    },
  })
  await recordActivity(write, `proposal.${status}`, proposal.key, proposal.title)
}

export async function inBulk(
  keys: string[],
  decide: (key: string) => Promise<unknown>,
): Promise<BulkOutcome> {
  const outcome: BulkOutcome = { done: [], failed: [] }
  for (const key of keys) {
    try {
      await decide(key)
      outcome.done.push(key)
    } catch (error) {
      if (!isAppError(error)) throw error
      outcome.failed.push({ key, message: error.message })
    }
  }
  return outcome
}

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

/** Hides a proposal from the queue for some days; 0 brings it back. */
export function snoozeProposal(
  access: Access<'proposal.decide'>,
  key: string,
  days: number,
): Promise<void> {
  return writeProject(access, async (write) => {
    const { id } = await requireUndecided(write, key)
    const snoozedUntil = days > 0 ? new Date(write.now.getTime() + days * DAY_MS) : null
    await db().proposal.update({ where: { id }, data: { snoozedUntil } })
  })
}

export function withdrawProposal(access: Access<'entry.propose'>, key: string): Promise<void> {
  return writeProject(access, async (write) => {
    const proposal = await requireUndecided(write, key)
    if (!isOwn(access, proposal))
      throw new AppError('forbidden', 'Only its author can withdraw a proposal.')
    await recordDecision(write, proposal, { status: 'withdrawn' })
  })
}

export function commentOnProposal(
  access: Access<'entry.propose'>,
  { key, body }: { key: string; body: string },
): Promise<void> {
  return writeProject(access, async (write) => {
    const proposal = await requireProposal(write.projectId, key)
    await db().proposalComment.create({
      data: { proposalId: proposal.id, body: write.redact(body), ...write.signature },
    })
    await recordActivity(write, 'proposal.commented', proposal.key, proposal.title)
  })
}
