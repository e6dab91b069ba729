import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { inBatches } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { issueThread } from '@/lib/formats/conversations/documents'
import { isSpeech, type Transcript, type Turn } from '@/lib/formats/conversations/transcript'
import { fitTitle } from '@/lib/formats/conversations/turns'
import { getIssue } from '@/lib/issues/get-issue'
import { requestJob } from '@/lib/jobs/job-queue'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { DistillerName } from './distiller'
import { requireDistiller } from './model/model-settings'
import { hashOfTurn, identityOf, recognise, type Arrival } from './recognise-conversation'
import { toConversation, UNREAD, type Conversation } from './stored-conversation'

const TURNS_PER_INSERT = 500
export const PURGED = 'A lead purged this conversation, so it is not stored again.'

/** Stores a transcript, or the turns that it has gained, and queues them for distilling. */
export async function addConversation(
  access: Access<'conversation.distill'>,
  given: Transcript,
  distiller: DistillerName,
): Promise<{ outcome: Arrival['outcome']; conversation: Conversation }> {
  await requireDistiller(access, distiller)
  return writeProject(access, async (write) => {
    const transcript = write.redact(given)
    const { outcome, known, newTurns } = await recognise(write.projectId, transcript)
    if (outcome === 'skipped') throw new AppError('gone', PURGED)
    if (outcome === 'unchanged') return { outcome, conversation: known! }

    const { id, turnCount } = known ?? (await insert(write, transcript, distiller))
    const rows = newTurns.map((turn, at) => ({
      ...turn,
      text: withinLimit(turn),
      conversationId: id,
      position: turnCount + at + 1,
      hash: hashOfTurn(turn),
    }))
    for (const data of inBatches(rows, TURNS_PER_INSERT)) await db().turn.createMany({ data })
    await requestJob(write.projectId, 'distill', id)
    // A model is asked for in order to find what the built-in distiller did not.
    const isAfresh = distiller === 'model' && known?.distiller === 'built-in'
    const row = await db().conversation.update({
      where: { id },
      data: {
        turnCount: turnCount + rows.length,
        distiller,
        updatedAt: write.now,
        ...(isAfresh && UNREAD),
      },
    })
    return { outcome, conversation: toConversation(row) }
  })
}

export async function addIssueThread(
  access: Access<'conversation.distill'>,
  key: string,
  distiller: DistillerName,
): ReturnType<typeof addConversation> {
  const issue = await getIssue(access, key)
  if (issue.state !== 'closed')
    throw new AppError('invalid', `${issue.key} is still open. Distil it once it is closed.`)
  return addConversation(access, issueThread(issue, issue.comments), distiller)
}

async function insert(
  write: Write,
  transcript: Transcript,
  distiller: DistillerName,
): Promise<Conversation> {
  const { projectId } = write
  const { lastConversationNumber: number } = await db().project.update({
    where: { id: projectId },
    data: { lastConversationNumber: { increment: 1 } },
  })
  const id = crypto.randomUUID()
  const job = await requestJob(projectId, 'distill', id)
  const row = await db().conversation.create({
    data: {
      id,
      projectId,
      number,
      distiller,
      title: fitTitle(transcript.title),
      format: transcript.format,
      identity: identityOf(transcript),
      issue: transcript.issue && asJson(transcript.issue),
      turnCount: 0,
      skipped: [],
      jobId: job.id,
      updatedAt: write.now,
      ...write.authorship,
    },
  })
  return toConversation(row)
}

/** An error is at the start or the end of a long output, so the middle goes, and says that it did. */
function withinLimit(turn: Turn): string {
  const { text } = turn
  const limit = isSpeech(turn) ? LIMITS.speechLength : LIMITS.toolTextLength
  if (text.length <= limit) return text
  const gap = `[${counted(text.length - limit, 'character')} left out]`
  return [text.slice(0, limit / 2), gap, text.slice(-limit / 2)].join('\n').toWellFormed()
}
