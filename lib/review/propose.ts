import type { Access } from '@/lib/access/authorize'
import { requireCollection } from '@/lib/collections/admission'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { requireSuccessor } from '@/lib/entries/archive-entries'
import { changedFields } from '@/lib/entries/entry-model'
import { requireEntry, requireVersion, type Entry } from '@/lib/entries/stored-entry'
import { requireMergeable } from '@/lib/merging/merge-entries'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { formatProposalKey } from './proposal-model'
import type { ProposeInput } from './review-schemas'
import { findRefusals, insertProposal, proposalHash, type NewProposal } from './write-proposals'

/** Queues a person's change for review, and returns its id. The same one twice is queued once. */
export function propose(access: Access<'entry.propose'>, input: ProposeInput): Promise<string> {
  return writeProject(access, async (write) => {
    const { projectId } = write
    const proposal: NewProposal = {
      action: input.action,
      origin: 'person',
      targets: await targetsOf(projectId, input),
      draft: write.redact({
        content: 'content' in input ? input.content : undefined,
        confidence: 'confidence' in input ? input.confidence : undefined,
        supersededBy: ('supersededBy' in input && input.supersededBy) || undefined,
      }),
      evidence: { text: input.reason },
      collectionId:
        'collectionId' in input
          ? (await requireCollection(projectId, input.collectionId)).id
          : undefined,
    }

    const contentHash = proposalHash(proposal)
    const refusal = (await findRefusals(projectId, [contentHash])).get(contentHash)
    if (refusal) throw new AppError('invalid', `This was turned down before. ${refusal}`)
    const twin = await db().proposal.findFirst({
      where: { projectId, contentHash, status: 'waiting' },
    })
    if (twin) return formatProposalKey(twin.number)

    const { key, title } = await insertProposal(write, proposal)
    await recordActivity(write, 'proposal.made', key, title)
    return key
  })
}

async function targetsOf(projectId: string, input: ProposeInput): Promise<Entry[]> {
  if (input.action === 'create') return []
  if (input.action === 'merge') return requireMergeable(projectId, input.targets)

  const [{ key, baseVersion }] = input.targets
  const entry = await requireEntry(projectId, key)
  requireVersion(entry, baseVersion)
  if (entry.status !== 'active')
    throw new AppError('invalid', `${entry.key} is ${entry.status}. A lead can bring it back.`)
  if (input.action === 'update' && changedFields(entry, input.content).length === 0) {
    throw new AppError('invalid', 'You have not changed anything.')
  }
  if (input.action === 'archive' && input.supersededBy)
    await requireSuccessor(entry, input.supersededBy)
  return [entry]
}
