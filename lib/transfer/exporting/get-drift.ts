import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import type { PatchSummary } from './export-model'
import { planPatch } from './plan-patch'

export type Drift = PatchSummary | { error: string } | null

/** What a patch would hold, for a page that must still show if the repository cannot be read. */
export async function getDrift(access: Access): Promise<Drift> {
  try {
    const plan = await planPatch(access)
    return plan && { changes: plan.changes, byHand: plan.byHand }
  } catch (error) {
    if (!isAppError(error)) throw error
    return { error: error.message }
  }
}
