import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { cancelJob } from '@/lib/jobs/job-queue'
import { requireDistiller } from '@/lib/language-model/model-settings'
import { isUnderWay, type DistillerName } from '@/lib/model/conversation'
import { jobStatusSchema } from '@/lib/model/job'
import { writeProject } from '@/lib/projects/write-project'
import { distillAgain } from './request-distilling'
import { requireConversation, UNREAD } from './stored-conversation'

/** What it has proposed so far stays, and a retry goes on from there. */
export function cancelDistilling(
  access: Access<'conversation.distill'>,
  key: string,
): Promise<void> {
  return writeProject(access, async ({ projectId, emit }) => {
    const conversation = await requireConversation(projectId, key)
    if (await cancelJob(conversation.jobId)) emit({ type: 'conversation.cancelled', conversation })
  })
}

/** Goes on after a failure or a cancelling. A finished one, or another distiller, starts over. */
export async function retryDistilling(
  access: Access<'conversation.distill'>,
  { key, distiller }: { key: string; distiller: DistillerName },
): Promise<void> {
  await requireDistiller(access, distiller)
  await writeProject(access, async ({ projectId, emit }) => {
    const conversation = await requireConversation(projectId, key)
    const { id, jobId, distiller: last } = conversation
    const { status } = await db().job.findUniqueOrThrow({ where: { id: jobId } })
    if (isUnderWay(jobStatusSchema.parse(status)))
      throw new AppError('conflict', `${key} is being distilled already.`)
    if (status === 'done' || distiller !== last)
      await db().conversation.update({ where: { id }, data: UNREAD })
    await distillAgain(conversation, distiller)
    emit({ type: 'conversation.retried', conversation })
  })
}
