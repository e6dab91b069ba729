import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { findJob, wakeJob } from '@/lib/jobs/job-queue'
import { findJudge, type Judge } from '@/lib/language-model/judge'
import type { OutputContext } from '@/lib/outputs/building/output'
import { basisOf, readModelOpinions } from '@/lib/outputs/opinions/model-opinions'
import { take } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { dayAgo, judgeHitsJob, waitingHits } from './judge-hits'

const TOP_CANDIDATES = 10

/**
 * Queues an issue's top entries for the project's model, if it may judge hits, and never waits for
 * it. A draft is not stored, so it is never sent. Returns whether opinions are on their way.
 */
export async function requestJudging(
  { project }: Access,
  context: OutputContext,
): Promise<boolean> {
  const { subject, ranker } = context
  const judge = subject.id && ranker === 'default' ? await findJudge(project.id) : null
  if (!judge?.hitsLeftToday) return false

  await queueCandidates(project.id, context, judge)
  const where = { ...waitingHits(project.id), issueId: subject.id }
  if ((await db().modelOpinion.count({ where })) === 0) {
    // The last one may have come in since the caller read them.
    const { judgedUntil } = await readModelOpinions(project.id, context.index, subject)
    return judgedUntil > (subject.judgedUntil ?? 0)
  }
  const job = await findJob(project.id, judgeHitsJob.kind)
  if (!job || job.status === 'done') await wakeJob(project.id, judgeHitsJob)
  return job?.status !== 'failed'
}

/** Those that are shown or possibly related, since an opinion would change nothing for the rest. */
async function queueCandidates(
  projectId: string,
  { index, subject }: OutputContext,
  judge: Judge,
): Promise<void> {
  const ids = take(rankEntries(index.entries, subject), TOP_CANDIDATES)
    .filter(({ shortfall, isPossible }) => shortfall === null || isPossible)
    .map(({ item }) => item.id)
  const issueId = subject.id
  const standing = { issueId, OR: [{ answeredAt: { not: null } }, { queuedAt: { gte: dayAgo() } }] }
  const entries = await db().entry.findMany({
    where: { id: { in: ids } },
    select: { id: true, version: true, modelOpinions: { where: standing } },
  })
  for (const { id: entryId, modelOpinions, ...entry } of entries) {
    const basis = basisOf(subject, entry, judge)
    if (modelOpinions[0]?.basis === basis) continue
    const unanswered = { fit: null, passageHash: null, answeredAt: null, failures: 0, error: null }
    const queued = { basis, queuedAt: new Date() }
    await db().modelOpinion.upsert({
      where: { issueId_entryId: { issueId, entryId } },
      create: { projectId, issueId, entryId, ...queued },
      update: { ...queued, ...unanswered },
    })
  }
}
