import { z } from 'zod'
import { requirePermission, type Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { DAY_MS } from '@/lib/core/time'
import { validate } from '@/lib/core/validation'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import { resolveIssue } from '@/lib/issues/trackers/resolve-issue'
import { requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import { summariseEntry, type EntrySummary } from '@/lib/knowledge/merging/similar-entries'
import { giveFeedback, occasionOf, outcomeOf } from '@/lib/knowledge/trust/give-feedback'
import { verdictsOn } from '@/lib/knowledge/trust/past-verdicts'
import { isVerdict } from '@/lib/model/answer'
import type { Verdict } from '@/lib/model/confidence'
import { verdictSchema } from '@/lib/model/stored-entry'
import { answerHit, type Answered } from '@/lib/outputs/feedback/answer-hit'
import { answerSchema, type AnswerInput } from '@/lib/outputs/feedback/feedback-schemas'
import { storeAnswer } from '@/lib/outputs/feedback/store-answer'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { AgentVerdictInput, decideVerdictSchema } from './agent-schemas'

export type VerdictState = 'counted' | 'waiting' | 'dismissed'

const statusSchema = z.enum(['waiting', 'confirmed', 'dismissed'])
const STATES = { waiting: 'waiting', confirmed: 'counted', dismissed: 'dismissed' } as const

export interface WaitingVerdict {
  id: string
  entry: EntrySummary
  verdict: Verdict
  /** The entry's confidence now, and what confirming would make it. */
  before: number
  after: number
  archives: boolean
  issue: string | null
  note: string
  actorName: string
  createdAt: Date
}

/**
 * An agent's "helped" or "hurt" waits for a person, unless its token is trusted to judge.
 * "Irrelevant" moves no confidence, so it counts at once.
 */
export async function submitVerdict(
  access: Access<'feedback.give'>,
  hit: Pick<AnswerInput, 'type' | 'key'>,
  { note, ...given }: AgentVerdictInput,
): Promise<Answered & { state: VerdictState }> {
  const issue = given.issue && (await resolveIssue(access, given.issue)).key
  const key = hit.type === 'issue' ? (await resolveIssue(access, hit.key)).key : hit.key
  const input = validate(answerSchema, { ...given, ...hit, key, issue })
  const { verdict } = input
  if (access.actor.agent?.isTrusted || hit.type !== 'entry')
    return { ...(await answerHit(access, input)), state: 'counted' }

  return writeProject(access, async (write) => {
    const entry = await requireSurvivor(write.projectId, key)
    const id = {
      entryId: entry.id,
      actorId: access.actor.id,
      occasion: write.redact(occasionOf(input)),
    }
    if (!isVerdict(verdict)) {
      await db().agentVerdict.deleteMany({ where: { ...id, status: 'waiting' } })
      return { ...(await answerHit(access, input)), state: 'counted' }
    }
    // Whatever it says now, it has stopped saying "irrelevant".
    const standing = await storeAnswer(access, { ...input, answer: null })
    const answered = { key: entry.key, entry, standing }
    if (verdict !== 'applied')
      return { ...answered, state: await awaitPerson(write, entry, { ...id, verdict, note }) }

    // It would reverse a confirmed verdict, with nobody asked.
    const isJudged = (await db().confidenceEvent.count({ where: id })) > 0
    const isCounted = isJudged || (!issue && (await wasAppliedToday(id)))
    const after = isCounted ? entry : await giveFeedback(access, { ...input, verdict })
    return { ...answered, entry: after, state: 'counted' }
  })
}

async function awaitPerson(
  write: Write,
  entry: Entry,
  { verdict, note, ...id }: Record<'entryId' | 'actorId' | 'occasion' | 'verdict' | 'note', string>,
): Promise<VerdictState> {
  const where = { entryId_actorId_occasion: id }
  const earlier = await db().agentVerdict.findUnique({ where })
  if (earlier?.verdict === verdict) return STATES[statusSchema.parse(earlier.status)]
  if (entry.status !== 'active')
    throw new AppError('conflict', `${entry.key} is archived, so it takes no feedback.`)

  // A changed verdict gets a new id, so that nobody confirms it having read the old one.
  if (earlier) await db().agentVerdict.delete({ where })
  const { id: verdictId } = await db().agentVerdict.create({
    data: { ...write.authorship, ...id, verdict, note: write.redact(note), status: 'waiting' },
  })
  write.emit({ type: 'verdict.given', entry, verdictId })
  return 'waiting'
}

/** An agent names its comparisons freely, and could otherwise raise an entry at will. */
async function wasAppliedToday({
  entryId,
  actorId,
}: {
  entryId: string
  actorId: string
}): Promise<boolean> {
  const today = { gte: new Date(Date.now() - DAY_MS) }
  const where = { entryId, actorId, event: 'applied', occasion: { startsWith: 'comparison:' } }
  return (await db().confidenceEvent.count({ where: { ...where, createdAt: today } })) > 0
}

export function decideVerdict(
  access: Access<'proposal.decide'>,
  { id, isConfirmed, asIrrelevant }: z.infer<typeof decideVerdictSchema>,
): Promise<void> {
  return writeProject(access, async ({ projectId, emit }) => {
    const row = await db().agentVerdict.findFirst({
      where: { id, ...waitingVerdicts(projectId) },
      include: { entry: true },
    })
    if (!row) throw new AppError('conflict', 'That feedback has been decided or changed since.')
    const entry = toEntry(row.entry)
    const status = isConfirmed && !asIrrelevant ? 'confirmed' : 'dismissed'
    await db().agentVerdict.update({ where: { id }, data: { status } })
    emit({ type: `verdict.${status}`, entry, verdictId: id })
    if (!isConfirmed) return
    const actor = {
      id: row.actorId,
      name: `${row.actorName}, confirmed by ${access.actor.name}`,
      isAdmin: false,
    }
    const input: AnswerInput = {
      type: 'entry',
      key: entry.key,
      verdict: asIrrelevant ? 'irrelevant' : verdictSchema.parse(row.verdict),
      ...partsOf(row.occasion),
    }
    await answerHit({ ...requirePermission(access, 'feedback.give'), actor }, input)
  })
}

export function waitingVerdicts(projectId: string): Prisma.AgentVerdictWhereInput {
  return { status: 'waiting', entry: { projectId, status: { not: 'archived' } } }
}

export async function listWaitingVerdicts(
  { project }: Access,
  limit: number,
): Promise<WaitingVerdict[]> {
  const rows = await db().agentVerdict.findMany({
    where: waitingVerdicts(project.id),
    include: { entry: true },
    orderBy: { id: 'asc' },
    take: limit,
  })
  return Promise.all(
    rows.map(async ({ id, occasion, note, actorId, actorName, createdAt, ...row }) => {
      const verdict = verdictSchema.parse(row.verdict)
      const entry = await requireSurvivor(project.id, toEntry(row.entry).key)
      const { after, change } = outcomeOf(
        entry,
        await verdictsOn(entry, actorId, occasion),
        verdict,
      )
      return {
        id,
        verdict,
        note,
        actorName,
        createdAt,
        entry: summariseEntry(entry),
        before: entry.confidence,
        after,
        archives: change === 'archives',
        issue: partsOf(occasion).issue ?? null,
      }
    }),
  )
}

function partsOf(occasion: string): { issue?: string; comparison?: string } {
  const [type, ...rest] = occasion.split(':')
  return { [type!]: rest.join(':') }
}
