import type { Access } from '@/lib/access/authorize'
import { counted } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { asJson, type JobRow } from '@/lib/db/rows'
import { renewLease } from '@/lib/jobs/job-queue'
import { recordActivity, writeProject, type Write } from '@/lib/projects/write-project'
import { redact } from '@/lib/secrets/redact'
import { builtInDistiller } from './built-in/built-in-distiller'
import { consultLibrary, type Plan } from './consult-library'
import type { Skipped } from './conversation-model'
import { DISTILLER_LABELS, pointsOf, type Distiller, type Step } from './distiller'
import { listEarlier } from './earlier-proposals'
import { queuePlan } from './queue-plan'
import { screenFinding } from './screen-finding'
import { toConversation, turnsOf, type Conversation } from './stored-conversation'

/** The job that reads a conversation from where it was left, and queues what it finds for review. */
export async function distillConversation(
  given: Access,
  job: JobRow,
  overtaken: AbortSignal,
): Promise<void> {
  const row = await db().conversation.findUnique({ where: { jobId: job.id } })
  if (!row) return
  const conversation = toConversation(row)
  const { distiller: name, distilledTurns, distilledOffset } = conversation
  const access = { ...given, actor: { id: name, name: DISTILLER_LABELS[name], isAdmin: false } }
  const turns = await turnsOf(conversation)
  const from = { turns: distilledTurns, offset: distilledOffset }
  const distiller = await distillerFor(access, conversation)

  for await (const step of distiller({ ...conversation, turns }, from, overtaken)) {
    const plans: Plan[] = []
    for (const found of step.findings) {
      const { finding, refusal } = screenFinding(redact(found), turns)
      plans.push(refusal ? { finding, refusal } : await consultLibrary(access, finding))
    }
    // Done once before taking the lock, where it is then quick.
    if (plans.length > 0) await listEarlier(access.project.id)
    const isCurrent = await writeProject(access, async (write) => {
      await countUsage(conversation, step)
      // Under the project's lock, so that nothing is proposed once a cancelling has returned.
      if (!(await renewLease(job))) return false
      await store(write, conversation, step, plans)
      return true
    })
    if (!isCurrent) return
    if (step.failure) throw step.failure
  }
}

async function distillerFor(access: Access, { distiller }: Conversation): Promise<Distiller> {
  if (distiller === 'built-in') return builtInDistiller
  // The AI SDK is large, and most installations never use it.
  return (await import('./model/model-distiller')).modelDistiller(access)
}

async function countUsage({ id }: Conversation, { usage }: Step): Promise<void> {
  if (!usage) return
  await db().conversation.updateMany({
    where: { id },
    data: {
      inputTokens: { increment: usage.inputTokens },
      outputTokens: { increment: usage.outputTokens },
    },
  })
}

async function store(
  write: Write,
  conversation: Conversation,
  { upTo }: Step,
  plans: Plan[],
): Promise<void> {
  const { id, key, skipped } = conversation
  const earlier = plans.length > 0 ? await listEarlier(write.projectId) : []
  let proposed = 0
  for (const plan of plans) {
    const { isQueued, reason } = await queuePlan(write, conversation, plan, earlier)
    if (isQueued) proposed += 1
    const { content, quotes } = plan.finding
    const skip = reason && { title: content.title, reason, turn: pointsOf(quotes)[0]?.turn ?? null }
    if (skip && !skipped.some((listed) => isSameSkip(listed, skip))) skipped.push(skip)
  }
  await db().conversation.update({
    where: { id },
    data: { distilledTurns: upTo.turns, distilledOffset: upTo.offset, skipped: asJson(skipped) },
  })
  if (proposed > 0)
    await recordActivity(write, 'conversation.distilled', key, counted(proposed, 'proposal'))
}

function isSameSkip(one: Skipped, other: Skipped): boolean {
  return one.title === other.title && one.reason === other.reason && one.turn === other.turn
}
