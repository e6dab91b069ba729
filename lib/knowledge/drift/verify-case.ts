import type { Access } from '@/lib/access/authorize'
import type { Entry } from '@/lib/db/records/entry'
import { codeChangesFor, type CodeChanges } from '@/lib/knowledge/trust/verify-queue'
import { getModel } from '@/lib/language-model/model-settings'
import { explainDrift, type ExplainedDrift } from './explain-drift'
import { prepareRenaming, type Renaming } from './prepare-renaming'
import { findWaitingProposal } from './propose-update'
import { getUpdateRun, type UpdateRun } from './request-update'

/** All that a reviewer needs to decide on one entry of the queue. */
export interface VerifyCase {
  entry: Entry
  /** Under its pins and conditions. */
  changes: CodeChanges
  drift: ExplainedDrift[]
  renaming: Renaming | null
  waitingProposal: string | null
  /** Null unless the project has one, and there is a diff for it to read. */
  model: { name: string; host: string; run: UpdateRun | null } | null
}

export async function getVerifyCase(access: Access, entry: Entry): Promise<VerifyCase> {
  const [changes, drift, waitingProposal, model, run] = await Promise.all([
    codeChangesFor(access, entry),
    explainDrift(access.project, entry),
    findWaitingProposal(entry),
    getModel(access),
    getUpdateRun(entry),
  ])
  const hasDiff = changes.lines.length > 0 || drift.some(({ diff }) => diff.lines.length > 0)
  return {
    entry,
    changes,
    drift,
    renaming: prepareRenaming(entry, drift),
    waitingProposal,
    model: model && hasDiff ? { name: model.name, host: model.host, run } : null,
  }
}
