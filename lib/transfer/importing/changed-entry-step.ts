import { db } from '@/lib/db/client'
import { storeArtifacts } from '@/lib/knowledge/artifacts/write-artifacts'
import { reviseEntry } from '@/lib/knowledge/entries/write-entries'
import type { Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { insertProposal } from '@/lib/knowledge/proposals/write-proposals'
import { recordDecision } from '@/lib/knowledge/review/decide'
import type { Write } from '@/lib/projects/write-project'
import { loadWholeEntries } from '../outgoing-entries'
import { decideEntryChange, type EntryDecision } from './decide-entry-change'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import { archiveOf, reportEntry, type CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'
import { insertImported, proposeNewEntry } from './new-entries-step'
import { wasImportedMeanwhile, rememberChange } from './source-records'

type Changed = KnownMatch<CompletedEntry>

export function changedEntryStep(context: ImportContext, match: Changed): Step<EntryDecision> {
  return {
    async decide() {
      const decision = await loadAndDecide(context, match)
      reportEntry(context, decision.result, match)
      return decision
    },
    apply: (write, decision) => applyEntryChange(write, match, decision),
  }
}

async function loadAndDecide(context: ImportContext, match: Changed): Promise<EntryDecision> {
  if (await wasImportedMeanwhile(match)) return { result: 'unchanged', action: 'none' }
  const { targetId } = match.known
  const [whole] = targetId ? await loadWholeEntries(context.projectId!, [targetId]) : []
  return decideEntryChange(context, match, whole)
}

export async function applyEntryChange(
  write: Write,
  match: Changed,
  decision: EntryDecision,
): Promise<void> {
  switch (decision.action) {
    case 'none':
      return
    case 'remember':
      return rememberChange(write, match)
    case 'revise': {
      const { entry, changes, artifacts, isNewlyArchived, cause } = decision
      const archive = isNewlyArchived && archiveOf(match.value, write)
      const revised = await reviseEntry(write, entry, { ...changes, ...archive }, cause)
      await storeArtifacts(revised, artifacts)
      if (entry.status !== revised.status)
        write.emit({
          type: revised.status === 'active' ? 'entry.restored' : 'entry.archived',
          entry,
        })
      const asked =
        decision.proposal &&
        (await insertProposal(write, { ...decision.proposal, targets: [revised] }))
      return rememberChange(write, match, asked?.id)
    }
    case 'propose':
      return replaceWaiting(
        write,
        match,
        decision.waiting,
        await insertProposal(write, decision.proposal),
      )
    case 'settle': {
      const [entry] = await insertImported(write, [match], decision.waiting.collectionId)
      const reason = `Its source has settled it; see ${entry!.key}`
      await recordDecision(write, decision.waiting, { status: 'withdrawn', reason })
      await db().sourceRecord.update({
        where: { id: match.known.id },
        data: { entryId: entry!.id },
      })
      return rememberChange(write, match)
    }
    case 'propose-anew': {
      const { waiting } = decision
      const renewed = await proposeNewEntry(write, match, waiting.collectionId)
      // An approval that was undone left an entry, which the next approval brings back.
      await db().proposal.update({ where: { id: renewed.id }, data: { entryId: waiting.entryId } })
      return replaceWaiting(write, match, waiting, renewed)
    }
  }
}

async function replaceWaiting(
  write: Write,
  match: Changed,
  waiting: Proposal | null,
  proposal: Proposal,
): Promise<void> {
  if (waiting)
    await recordDecision(write, waiting, {
      status: 'withdrawn',
      replacedById: proposal.id,
      reason: `The source changed again; see ${proposal.key}`,
    })
  await rememberChange(write, match, proposal.id)
}
