import { setTimeout as sleep } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import type { DistillerName } from '@/lib/model/conversation'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { ImportContext } from './import-context'
import { importConversation } from './import-conversations'
import type { Batch } from './import-step'
import type { ImportPlan } from './plan-import'
import { rememberTables } from './remembered-columns'
import { capCollections, findChangedStores, rememberStores } from './remembered-stores'

const PAUSE_BETWEEN_WRITES_MS = 5

/** Carries a plan out, one batch a transaction. The `signal` stops it between two of them. */
export async function applyImport(
  access: Access<'issue.import'>,
  context: ImportContext,
  plan: ImportPlan,
  { distiller, signal }: { distiller: DistillerName; signal?: AbortSignal },
): Promise<void> {
  const inTurn = async (work: (write: Write) => Promise<void>): Promise<void> => {
    await sleep(PAUSE_BETWEEN_WRITES_MS)
    if (!signal?.aborted) await writeProject(access, work)
  }
  // First, so that an import that is cut short can be finished without saying it all again.
  if (plan.tables.length > 0) await inTurn((write) => rememberTables(write, plan.tables))
  for (const batch of plan.batches) {
    if (signal?.aborted) return
    await inTurn((write) => applyBatch(write, batch))
  }
  for (const transcript of plan.conversations) {
    if (signal?.aborted) return
    await importConversation(access, context, transcript, distiller)
  }
  // A store that is known is imported by every check, so only those who may import entries add one.
  if (!access.grants['entry.import']) return
  const stores = await findChangedStores(access.project.id, plan.stores)
  if (stores.length > 0)
    await inTurn(async (write) => {
      await capCollections(write, plan.stores)
      await rememberStores(write, stores)
    })
}

async function applyBatch(write: Write, batch: Batch): Promise<void> {
  for (const step of batch) await step.apply(write, await step.decide())
}
