import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import type { Entry } from '@/lib/db/records/entry'
import { findIssue, requireIssue } from '@/lib/issues/find-issue'
import { requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import {
  giveFeedback,
  withdrawFeedback,
  withdrawIfHarmless,
} from '@/lib/knowledge/trust/give-feedback'
import { ANSWER_OF, isVerdict } from '@/lib/model/answer'
import { parseEntryKey } from '@/lib/model/entry'
import type { Judgement } from '@/lib/outputs/opinions/judgements'
import { writeProject } from '@/lib/projects/write-project'
import { findChangeIds } from '@/lib/repository/changes/find-change'
import type { AnswerInput } from './feedback-schemas'
import { storeAnswer } from './store-answer'

export interface Answered {
  key: string
  /** As it is afterwards. Null if the hit is an issue or a change. */
  entry: Entry | null
  /** The answer that counts on this occasion, which may be someone else's. */
  standing: Judgement | null
}

/** Feedback through any door: what it means for the entry's confidence, and for this occasion. */
export function answerHit(access: Access<'feedback.give'>, input: AnswerInput): Promise<Answered> {
  const { type, verdict } = input
  return writeProject(access, async ({ projectId }) => {
    if (type !== 'entry' && (verdict === 'hurt' || verdict === 'applied'))
      throw new AppError(
        'invalid',
        `Of ${type === 'issue' ? 'an issue' : 'a change'}, say helped, irrelevant or none.`,
      )
    const entry = type === 'entry' ? await moveConfidence(access, input) : null
    const { key } = entry ?? (type === 'issue' ? await requireIssue(projectId, input.key) : input)
    const standing = await storeAnswer(access, { ...input, answer: ANSWER_OF[verdict] })
    return { key, entry, standing }
  })
}

/** For doors that take the id of a similar issue or change too, to say that it is irrelevant. */
export async function typeOfHit(
  { project }: Access,
  id: string,
  verdict: string,
): Promise<AnswerInput['type']> {
  if (!['irrelevant', 'none'].includes(verdict) || parseEntryKey(id)) return 'entry'
  if (!/^[0-9a-f]{7,64}$/i.test(id) || (await findIssue(project.id, id))) return 'issue'
  return (await findChangeIds(project.id, id)).length > 0 ? 'change' : 'issue'
}

/** An actor has one answer on an occasion, so "irrelevant" replaces their own verdict and does no more. */
function moveConfidence(
  access: Access<'feedback.give'>,
  { verdict, ...occasion }: AnswerInput,
): Promise<Entry> {
  if (isVerdict(verdict)) return giveFeedback(access, { ...occasion, verdict })
  // A person confirmed whatever verdict it has, and would not be asked.
  const { agent } = access.actor
  if (agent && !agent.isTrusted) return requireSurvivor(access.project.id, occasion.key)
  return (verdict === 'none' ? withdrawFeedback : withdrawIfHarmless)(access, occasion)
}
