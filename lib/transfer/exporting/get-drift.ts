import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { singleton } from '@/lib/core/singleton'
import { db } from '@/lib/db/client'
import type { PatchSummary } from './export-model'
import { planPatch } from './plan-patch'
import { knowledgeSource } from './repository-stores'

export type Drift = PatchSummary | { error: string } | null

/** By project. Working it out reads every knowledge file, so it waits for one side to change. */
const latest = singleton('drift', () => new Map<string, { stamp: string; summary: PatchSummary }>())

/** What a patch would hold, for a page that must still show if the repository cannot be read. */
export async function getDrift(access: Access): Promise<Drift> {
  try {
    const { id } = access.project
    const repository = await knowledgeSource(access.project)
    if (!repository) return null
    const { changeCount } = await db().project.findUniqueOrThrow({ where: { id } })
    const stamp = `${repository.stamp} ${changeCount}`
    const known = latest.get(id)
    if (known?.stamp === stamp) return known.summary
    const { changes, byHand } = await planPatch(access, repository)
    latest.set(id, { stamp, summary: { changes, byHand } })
    return { changes, byHand }
  } catch (error) {
    if (!isAppError(error)) throw error
    return { error: error.message }
  }
}
