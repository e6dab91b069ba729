import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import type { Entry } from '@/lib/db/records/entry'
import { requireRoom, storeArtifacts } from '@/lib/knowledge/artifacts/write-artifacts'
import { checkIfFull } from '@/lib/knowledge/collections/admission'
import {
  artifactsOf,
  conflictsOf,
  requireProposal,
  warningsOf,
  type Proposal,
} from '@/lib/knowledge/proposals/stored-proposal'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { changedFields } from '@/lib/model/entry'
import { writeProject } from '@/lib/projects/write-project'
import { applyProposal } from './apply-proposal'
import { recordDecision, requireDecidable } from './decide'
import { inBulk, type BulkOutcome } from './in-bulk'
import type { ApproveInput } from './review-schemas'

/** Applies a proposal, perhaps as the reviewer edited it. Returns the entry that came of it. */
export async function approveProposal(
  access: Access<'proposal.decide'>,
  input: ApproveInput,
): Promise<Entry> {
  const { action, collectionId, draft } = await requireProposal(access.project.id, input.key)
  if (action === 'create' && !input.into) await checkIfFull(access, collectionId)

  const approved = await writeProject(access, async (write) => {
    const proposal = await requireDecidable(access, write, input.key)
    await requireNoConflict(proposal, input)
    const { entry, effect } = await applyProposal(access, write, proposal, input)
    // In an entry that has its own, they get a folder, so that they replace none.
    const folder = input.into ? `${proposal.key}/` : ''
    const artifacts = await artifactsOf(proposal)
    await storeArtifacts(
      entry,
      artifacts.map(({ path, bytes }) => ({ path: folder + path, bytes })),
    )
    if (artifacts.length > 0)
      requireRoom(access, await db().artifact.count({ where: { entryId: entry.id, ...CURRENT } }))
    const isEdited =
      input.content &&
      proposal.draft.content &&
      changedFields(proposal.draft.content, input.content).length > 0
    const reason = input.into ? `Merged into ${entry.key}` : isEdited ? 'With edits' : ''
    const approval = { ...effect, version: entry.version }
    await recordDecision(write, proposal, {
      status: 'approved',
      reason,
      entryId: entry.id,
      approval,
    })
    return entry
  })
  // It may have gone stale while it waited, or have mended what had drifted.
  if (draft.source?.fingerprint || draft.content?.conditions.length || approved.drift.length > 0)
    await checkValidity(access, { id: approved.id })
  return approved
}

/** One of several at once may not have been read, so one with warnings has to be approved alone. */
export function approveProposals(
  access: Access<'proposal.decide'>,
  keys: string[],
): Promise<BulkOutcome> {
  return inBulk(keys, async (key) => {
    const proposal = await requireProposal(access.project.id, key)
    if (keys.length > 1 && warningsOf(proposal).length > 0)
      throw new AppError('invalid', `${key} has warnings. Read them, and approve it by itself.`)
    await approveProposal(access, { key })
  })
}

async function requireNoConflict(proposal: Proposal, { seen = [] }: ApproveInput): Promise<void> {
  for (const { entry } of await conflictsOf(proposal)) {
    if (entry.status !== 'active')
      throw new AppError(
        'conflict',
        `${entry.key} has been ${entry.status} since ${proposal.key} was made.`,
      )
    if (!seen.some(({ key, baseVersion }) => key === entry.key && baseVersion === entry.version)) {
      throw new AppError(
        'conflict',
        `${entry.key} has changed since ${proposal.key} was made. Open the proposal to combine the two.`,
      )
    }
  }
}
