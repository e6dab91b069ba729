import { setTimeout as sleep } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { redact, redactInSlices } from '@/lib/core/secrets/redact'
import { counted } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { issueThread } from '@/lib/formats/conversations/documents'
import { isSpeech, type Transcript, type Turn } from '@/lib/formats/conversations/transcript'
import { fitTitle } from '@/lib/formats/conversations/turns'
import { getIssue } from '@/lib/issues/get-issue'
import { LEASE_MS } from '@/lib/jobs/job-queue'
import { requireDistiller } from '@/lib/language-model/model-settings'
import type { DistillerName } from '@/lib/model/conversation'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { applyRevision } from './apply-revision'
import { identityOf, recognise, type RecognisedTranscript } from './recognise-conversation'
import { distillAgain, requestDistilling } from './request-distilling'
import { isCut, type HashedTurn } from './revise-turns'
import { toConversation, UNREAD, type Conversation } from './stored-conversation'

/** A long transcript is stored in many short writes, with a pause in which others get the lock. */
const WRITE = { turns: 200, characters: 500_000, pauseMs: 5 }
export const PURGED = 'A lead purged this conversation, so it is not stored again.'

/** Stores a transcript, or the turns that it has gained or that have changed, and queues them for distilling. */
export async function addConversation(
  access: Access<'conversation.distill'>,
  given: Transcript,
  distiller: DistillerName,
): Promise<{ outcome: RecognisedTranscript['outcome']; conversation: Conversation }> {
  await requireDistiller(access, distiller)
  const transcript = redact({ ...given, turns: [] as Turn[] }, access.redacted)
  transcript.turns = await redactInSlices(given.turns, access.redacted)

  const namesakes = { projectId: access.project.id, identity: identityOf(transcript) }
  for (;;) {
    const seen = await stateOf(namesakes)
    const { outcome, known, newTurns, revision, title } = await recognise(
      access.project.id,
      transcript,
    )
    if (outcome === 'skipped') throw new AppError('gone', PURGED)
    if (outcome === 'unchanged') return { outcome, conversation: known! }

    let conversation = known
    let expected: string | null = seen
    for (const { turns, isLast } of inWrites(newTurns)) {
      expected = await writeProject(access, async (write) => {
        if ((await stateOf(namesakes)) !== expected) return null
        if (known && conversation === known) {
          const data = { title, format: transcript.format, identity: namesakes.identity }
          await db().conversation.update({ where: { id: known.id }, data })
          if (revision) conversation = await applyRevision(write, known, revision)
        }
        conversation ??= await insert(write, transcript, distiller)
        conversation = await append(write, conversation, turns, distiller)
        // The job waits for the rest. Should that never come, it reads what there is.
        const dueAt = new Date(Date.now() + LEASE_MS)
        if (!isLast) await db().job.update({ where: { id: conversation.jobId }, data: { dueAt } })
        return stateOf(namesakes)
      })
      // Someone else has stored or purged some of it, so it has to be recognised again.
      if (expected === null) break
      if (isLast) return { outcome, conversation: conversation! }
      await sleep(WRITE.pauseMs)
    }
  }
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

/** It changes whenever a conversation that the transcript might be is stored, grows or goes. */
async function stateOf(where: { projectId: string; identity: string }): Promise<string> {
  const select = { id: true, turnCount: true }
  return JSON.stringify(await db().conversation.findMany({ where, select, orderBy: { id: 'asc' } }))
}

function* inWrites(all: HashedTurn[]): Generator<{ turns: HashedTurn[]; isLast: boolean }> {
  let turns: HashedTurn[] = []
  let characters = 0
  for (const turn of all) {
    if (turns.length === WRITE.turns || characters >= WRITE.characters) {
      yield { turns, isLast: false }
      turns = []
      characters = 0
    }
    const text = withinLimit(turn)
    const { role, speaker, isError, hash } = turn
    turns.push({ role, speaker, text, isError, hash })
    characters += text.length
  }
  yield { turns, isLast: true }
}

async function append(
  write: Write,
  conversation: Conversation,
  turns: HashedTurn[],
  distiller: DistillerName,
): Promise<Conversation> {
  const { id, turnCount, distiller: before } = conversation
  await db().turn.createMany({
    data: turns.map((turn, at) => ({ ...turn, conversationId: id, position: turnCount + at + 1 })),
  })
  await distillAgain(conversation, distiller)
  write.emit({ type: 'conversation.stored', conversation })
  // A model is asked for in order to find what the built-in distiller did not.
  const isAfresh = distiller === 'model' && before === 'built-in'
  const row = await db().conversation.update({
    where: { id },
    data: {
      turnCount: turnCount + turns.length,
      updatedAt: write.now,
      ...(isAfresh && UNREAD),
    },
  })
  return toConversation(row)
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
  const job = await requestDistilling(projectId, id, distiller)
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
  if (text.length <= limit || isCut(text, limit)) return text
  const gap = `[${counted(text.length - limit, 'character')} left out]`
  return [text.slice(0, limit / 2), gap, text.slice(-limit / 2)].join('\n').toWellFormed()
}
