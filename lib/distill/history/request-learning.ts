import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { JobRow } from '@/lib/db/rows'
import { requestJob } from '@/lib/jobs/job-queue'
import { formatProposalKey } from '@/lib/knowledge/proposals/proposal-model'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { requireDistiller } from '@/lib/language-model/model-settings'
import { DISTILLERS, isUnderWay, type DistillerName } from '@/lib/model/conversation'
import { jobStatusSchema, type JobStatus } from '@/lib/model/job'
import { hasRepository } from '@/lib/model/project'
import { writeProject } from '@/lib/projects/write-project'
import { learnJob, learnWithModelJob } from './learn-from-history'

const JOBS = { 'built-in': learnJob, model: learnWithModelJob }
/** A distiller's proposal that cites no conversation. Purging one takes its undecided proposals. */
const FROM_HISTORY = { origin: { in: [...DISTILLERS] }, conversationId: null }

/** The last run, or the one that is under way. */
export interface Learning {
  status: JobStatus
  /** How far it has come, what it came to, or why it failed. */
  report: string | null
  finishedAt: Date | null
  /** The first proposal from the history that is undecided. */
  waiting: string | null
}

/** Starts a run, unless one is under way. Returns the one that is. */
export async function requestLearning(
  access: Access<'conversation.distill'>,
  distiller: DistillerName,
): Promise<{ jobId: string; distiller: DistillerName }> {
  await requireDistiller(access, distiller)
  if (!(await hasHistory(access)))
    throw new AppError(
      'invalid',
      `${access.project.key} has no history to learn from. An admin can connect a repository in Settings, or with: cairn import REPOSITORY`,
    )
  return writeProject(access, async ({ projectId }) => {
    const last = await findRun(projectId)
    if (last && isUnderWay(jobStatusSchema.parse(last.status)))
      return { jobId: last.id, distiller: last.kind === learnJob.kind ? 'built-in' : 'model' }
    if (last) await db().job.delete({ where: { id: last.id } })
    return { jobId: (await requestJob(projectId, JOBS[distiller])).id, distiller }
  })
}

/** Whether to offer it. */
export async function mayLearn(access: Access): Promise<boolean> {
  return access.grants['conversation.distill'] === true && (await hasHistory(access))
}

/** Also while it is yet to be read. The sample has one without a repository. */
async function hasHistory({ project }: Access): Promise<boolean> {
  if (hasRepository(project)) return true
  const where = { projectId: project.id }
  return (await db().change.findFirst({ where, select: { id: true } })) !== null
}

export async function getLearning({ project }: Access): Promise<Learning | null> {
  const job = await findRun(project.id)
  if (!job) return null
  const first = await db().proposal.findFirst({
    where: { projectId: project.id, status: 'waiting', ...FROM_HISTORY },
    select: { number: true },
    orderBy: { number: 'asc' },
  })
  return {
    status: jobStatusSchema.parse(job.status),
    report: job.status === 'cancelled' ? null : (job.error ?? job.outcome),
    finishedAt: job.finishedAt,
    waiting: first && formatProposalKey(first.number),
  }
}

/** Best first. */
export async function listLearned({ project }: Access, since: Date): Promise<Proposal[]> {
  const rows = await db().proposal.findMany({
    where: { projectId: project.id, createdAt: { gte: since }, ...FROM_HISTORY },
    include: WITH_TARGETS,
    orderBy: { number: 'asc' },
  })
  return rows.map(toProposal)
}

function findRun(projectId: string): Promise<JobRow | null> {
  const kinds = Object.values(JOBS).map(({ kind }) => kind)
  return db().job.findFirst({ where: { projectId, kind: { in: kinds } } })
}
