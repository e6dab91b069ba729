import type { Access } from '@/lib/access/authorize'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { weaknessOf } from '@/lib/ranking/quoting/guidance'

/** For entries that were stored before their guidance was judged. Every write judges its own. */
export async function markWeakGuidance({ project }: Access): Promise<void> {
  const ids = await db().entry.findMany({ where: { projectId: project.id }, select: { id: true } })
  for await (const where of yieldingToRequests(ids)) {
    const entry = await db().entry.findUnique({ where })
    const weakGuidance = entry && weaknessOf(entry)
    if (!entry || weakGuidance === entry.weakGuidance) continue
    // An edit that came meanwhile has judged its own text.
    await db().entry.updateMany({
      where: { ...where, version: entry.version },
      data: { weakGuidance },
    })
  }
}
