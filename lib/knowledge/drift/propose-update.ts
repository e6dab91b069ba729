import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { defineJob, type JobRun } from '@/lib/jobs/job'
import { formatProposalKey } from '@/lib/knowledge/proposals/proposal-model'
import {
  findRefusals,
  insertProposal,
  proposalHash,
  type NewProposal,
} from '@/lib/knowledge/proposals/write-proposals'
import { codeChangesFor } from '@/lib/knowledge/trust/verify-queue'
import { connectModel } from '@/lib/language-model/model-settings'
import { writeProject } from '@/lib/projects/write-project'
import { checkUpdate, type CommitDiff } from './check-update'
import { explainDrift } from './explain-drift'

const payloadSchema = z.object({ entryId: z.string(), version: z.number() })
type Payload = z.infer<typeof payloadSchema>

const OVERTAKEN = 'The entry changed meanwhile, so nothing was proposed.'

export const proposeUpdateJob = defineJob({
  kind: 'propose-update',
  title: 'Have the language model update an entry',
  lane: 'models',
  payload: payloadSchema,
  // It costs money, so only a person tries again.
  retries: 0,
  run: proposeUpdate,
})

/** The first of the undecided proposals about an entry. */
export async function findWaitingProposal(
  { id: entryId, projectId }: Entry,
  origin?: 'drift',
): Promise<string | null> {
  const row = await db().proposal.findFirst({
    where: { projectId, status: 'waiting', origin, targets: { some: { entryId } } },
    select: { number: true },
    orderBy: { number: 'asc' },
  })
  return row && formatProposalKey(row.number)
}

/** Returns what it came to, in none of the model's words. */
async function proposeUpdate(given: Access, run: JobRun<Payload>): Promise<string> {
  const { entryId: id, version } = run.payload
  const where = { id, version, projectId: given.project.id, status: 'active' }
  const row = await db().entry.findFirst({ where })
  if (!row) return OVERTAKEN
  const entry = toEntry(row)
  const waiting = await findWaitingProposal(entry, 'drift')
  if (waiting) return `The model proposed ${waiting}.`
  const diffs = await diffsOf(given, entry)
  if (diffs.length === 0) return 'There is no diff for the model to read.'

  const model = await connectModel(given)
  // Every page of Review loads this file, and few need the model's client.
  const { askForUpdate } = await import('./ask-for-update')
  const update = checkUpdate(entry, diffs, await askForUpdate(model, entry, diffs, run.overtaken))
  if ('refusal' in update) return update.refusal

  const actor = { id: 'model', name: model.name, isAdmin: false }
  return writeProject({ ...given, actor }, async (write) => {
    if (!(await run.isCurrent()) || (await db().entry.count({ where })) === 0) return OVERTAKEN
    const proposal: NewProposal = {
      action: 'update',
      origin: 'drift',
      targets: [entry],
      draft: await write.redactLong({ content: update.content }),
      evidence: update.evidence,
    }
    if ((await findRefusals(write.projectId, [proposalHash(proposal)])).size > 0)
      return 'The model gave an update that was turned down before.'
    const made = await insertProposal(write, proposal)
    write.emit({ type: 'proposal.made', proposal: made })
    return `The model proposed ${made.key}.`
  })
}

/** Those that the queue shows. */
async function diffsOf(access: Access, entry: Entry): Promise<CommitDiff[]> {
  const drift = await explainDrift(access.project, entry)
  const { commit = '', lines } = await codeChangesFor(access, entry)
  return [
    ...drift.map(({ commit, diff }) => ({ commit, lines: diff.lines })),
    { commit, lines },
  ].filter((diff) => diff.lines.length > 0)
}
