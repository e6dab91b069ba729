import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import { requireIssue } from '@/lib/issues/find-issue'
import { requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import type { Answer } from '@/lib/model/answer'
import { requireChange } from '@/lib/outputs/building/require-change'
import { subjectOf } from '@/lib/outputs/building/subject'
import { comparisonIdOf } from '@/lib/outputs/opinions/comparison-id'
import {
  givenFor,
  givenForPrompt,
  readJudgements,
  standingAmong,
  type Judgement,
} from '@/lib/outputs/opinions/judgements'
import { writeProject } from '@/lib/projects/write-project'
import type { HitOnOccasion } from './feedback-schemas'
import { reviewPublications, type JudgedHit } from './review-publications'

interface Occasion {
  issueId: string | null
  comparison: string
  given: Prisma.JudgementWhereInput
}

/**
 * Keeps the actor's one answer on a hit for an issue or a prompt; null takes it back. It moves no
 * confidence. Returns the answer that counts there now, which may be someone else's.
 */
export function storeAnswer(
  access: Access<'feedback.give'>,
  { type, key, answer, ...named }: HitOnOccasion & { answer: Answer | null },
): Promise<Judgement | null> {
  return writeProject(access, async (write) => {
    const { projectId, authorship, emit } = write
    const { given, ...occasion } = await findOccasion(projectId, {
      issue: named.issue,
      comparison: write.redact(named.comparison),
    })
    const hit = await findHit(projectId, { type, key })
    const hitId = 'commit' in hit ? hit.commit : ('entry' in hit ? hit.entry : hit.issue).id
    if (hitId === occasion.issueId)
      throw new AppError('invalid', 'An issue is never related to itself.')

    const readSaid = async (): Promise<Judgement[]> =>
      (await readJudgements(given)).filter((judgement) => judgement.hitId === hitId)
    const own = (await readSaid()).filter(isBy(access))
    if ((own[0]?.answer ?? null) !== answer) {
      if ('entry' in hit && answer === 'irrelevant') requireActive(hit.entry)
      await db().judgement.deleteMany({ where: { id: { in: own.map(({ id }) => id) } } })
      if (answer) {
        const author = { ...authorship, isByAgent: Boolean(access.actor.agent) }
        const data = { projectId, ...occasion, ...author, ...columnsOf(hit, answer) }
        await db().judgement.create({ data })
      }
      await reviewPublications(write, occasion, hit)
      emit({ type: 'hit.judged', issueId: occasion.issueId, hitId })
      // Any other answer on an entry has a verdict, which tells of its own going.
      if ('entry' in hit && !answer && own[0]!.answer === 'irrelevant')
        emit({ type: 'feedback.withdrawn', ...hit })
      if (answer === 'irrelevant' && !('commit' in hit))
        emit(
          'entry' in hit
            ? { type: 'feedback.irrelevant', ...hit }
            : { type: 'issue.unrelated', ...hit },
        )
    }
    return standingAmong(await readSaid()).get(hitId) ?? null
  })
}

/** What a person has confirmed for an agent is that person's word, which the agent cannot change. */
export function isBy({ actor }: Access): (judgement: Judgement) => boolean {
  return ({ actorId, isByAgent }) => actorId === actor.id && isByAgent === Boolean(actor.agent)
}

async function findHit(
  projectId: string,
  { type, key }: Pick<HitOnOccasion, 'type' | 'key'>,
): Promise<JudgedHit> {
  if (type === 'entry') return { entry: await requireSurvivor(projectId, key) }
  if (type === 'issue') return { issue: await requireIssue(projectId, key) }
  return { commit: (await requireChange(projectId, key)).commit }
}

async function findOccasion(
  projectId: string,
  { issue, comparison = '' }: Pick<HitOnOccasion, 'issue' | 'comparison'>,
): Promise<Occasion> {
  if (!issue) return { issueId: null, comparison, given: givenForPrompt(projectId, comparison) }
  const subject = subjectOf(await requireIssue(projectId, issue))
  return {
    issueId: subject.id,
    comparison: comparisonIdOf(subject),
    given: givenFor(projectId, subject),
  }
}

function columnsOf(
  hit: JudgedHit,
  answer: Answer,
): Pick<
  Prisma.JudgementUncheckedCreateInput,
  'isRelevant' | 'hitIssueId' | 'hitCommit' | 'hitEntryId' | 'wrongVersion'
> {
  const isRelevant = answer === 'useful'
  if ('issue' in hit) return { isRelevant, hitIssueId: hit.issue.id }
  if ('commit' in hit) return { isRelevant, hitCommit: hit.commit }
  const { id, version } = hit.entry
  return { isRelevant, hitEntryId: id, wrongVersion: answer === 'wrong' ? version : undefined }
}

function requireActive({ key, status }: Entry): void {
  if (status !== 'active')
    throw new AppError('conflict', `${key} is archived, so it takes no feedback.`)
}
