import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'

/** A model that an admin has allowed to judge hits. */
export interface Judge {
  url: string
  name: string
  hitsPerDay: number
  /** Of those, in UTC. */
  hitsLeftToday: number
}

export interface JudgingStatus {
  askedToday: number
  /** Why the model last failed on a hit that it has not judged since. */
  failure: string | null
}

export async function findJudge(projectId: string): Promise<Judge | null> {
  const row = await db().languageModel.findUnique({ where: { projectId, judgesHits: true } })
  if (!row) return null
  const { url, name, hitsPerDay, judgingDay, hitsAsked } = row
  const asked = judgingDay === today() ? hitsAsked : 0
  return { url, name, hitsPerDay, hitsLeftToday: Math.max(hitsPerDay - asked, 0) }
}

/** Before the model is asked, so that a failure or a crash counts too. */
export async function countHitAsked(projectId: string): Promise<void> {
  const judgingDay = today()
  const { count } = await db().languageModel.updateMany({
    where: { projectId, judgingDay },
    data: { hitsAsked: { increment: 1 } },
  })
  if (count === 0)
    await db().languageModel.updateMany({
      where: { projectId },
      data: { judgingDay, hitsAsked: 1 },
    })
}

export async function getJudgingStatus({
  project: { id: projectId },
}: Access): Promise<JudgingStatus | null> {
  const judge = await findJudge(projectId)
  if (!judge) return null
  const failed = await db().modelOpinion.findFirst({
    where: { projectId, answeredAt: null, error: { not: null } },
    orderBy: { queuedAt: 'desc' },
  })
  return { askedToday: judge.hitsPerDay - judge.hitsLeftToday, failure: failed?.error ?? null }
}

/** For when the model changes. It stops a request that is under way, and ends a wait after a failure. */
export async function resetJudging(projectId: string): Promise<void> {
  await db().job.deleteMany({ where: { projectId, kind: 'judge-hits' } })
  await db().modelOpinion.deleteMany({ where: { projectId, answeredAt: null } })
}

function today(): string {
  return new Date().toISOString().slice(0, 10)
}
