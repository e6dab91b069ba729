// The rows of ModelOpinion that have no answer are this job's queue.
import type { Access } from '@/lib/access/authorize'
import { hashOf } from '@/lib/core/hash'
import { DAY_MS } from '@/lib/core/time'
import { toFailure } from '@/lib/core/to-failure'
import { db } from '@/lib/db/client'
import { toEntry } from '@/lib/db/records/entry'
import { toIssue } from '@/lib/db/records/issue'
import type { Prisma } from '@/lib/db/rows'
import { defineJob, NO_PAYLOAD, type JobRun } from '@/lib/jobs/job'
import { countHitAsked, findJudge } from '@/lib/language-model/judge'
import { connectModel } from '@/lib/language-model/model-settings'
import { isServed } from '@/lib/model/entry'
import { subjectOf } from '@/lib/outputs/building/subject'
import { basisOf } from '@/lib/outputs/opinions/model-opinions'
import { openIndex } from '@/lib/search/open-index'
import { quotableOf } from '@/lib/search/quotable-of'

/** After this many, a hit is given up for a day, so that one text cannot hold up the rest. */
const MOST_FAILURES = 3

export const judgeHitsJob = defineJob({
  kind: 'judge-hits',
  title: 'Have the language model judge hits',
  lane: 'judging',
  payload: NO_PAYLOAD,
  // Every run takes a hit off the queue, or nearer to being given up.
  retries: Infinity,
  run: judgeWaitingHits,
})

export function waitingHits(projectId: string): Prisma.ModelOpinionWhereInput {
  const queuedAt = { gte: dayAgo() }
  return { projectId, answeredAt: null, queuedAt, failures: { lt: MOST_FAILURES } }
}

/** A hit that has waited since then is asked about only if someone wants it again. */
export function dayAgo(): Date {
  return new Date(Date.now() - DAY_MS)
}

async function judgeWaitingHits(access: Access, { isCurrent, overtaken }: JobRun): Promise<void> {
  const projectId = access.project.id
  if (!(await findJudge(projectId))) return
  const model = await connectModel(access)
  // Every preview loads this file, and few need the model's client.
  const { askJudge } = await import('./ask-judge')

  while (await isCurrent()) {
    const judge = await findJudge(projectId)
    // The newest first, since someone may be looking at its preview.
    const row = await db().modelOpinion.findFirst({
      where: waitingHits(projectId),
      orderBy: [{ failures: 'asc' }, { queuedAt: 'desc' }],
      include: { issue: true, entry: true },
    })
    if (!row || !judge?.hitsLeftToday) return
    const { issueId, entryId, basis } = row
    const where = { issueId, entryId, basis }
    const [issue, entry] = [toIssue(row.issue), toEntry(row.entry)]
    const subject = subjectOf(issue)
    if (issue.state === 'deleted' || !isServed(entry) || basis !== basisOf(subject, entry, judge)) {
      await db().modelOpinion.deleteMany({ where })
      continue
    }

    const { index } = await openIndex(access)
    const asked = { ...entry, ...quotableOf(index, entry) }
    await countHitAsked(projectId)
    try {
      const { fit, passage } = await askJudge(model, subject, asked, overtaken)
      const passageHash = passage === undefined ? null : hashOf(passage)
      const data = { fit, passageHash, error: null, answeredAt: new Date() }
      await db().modelOpinion.updateMany({ where, data })
    } catch (error) {
      overtaken.throwIfAborted()
      const data = { failures: { increment: 1 }, error: toFailure(error).message }
      await db().modelOpinion.updateMany({ where, data })
      throw error
    }
  }
}
