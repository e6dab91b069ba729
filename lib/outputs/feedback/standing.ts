import { db } from '@/lib/db/client'
import { ANSWER_LABELS } from '@/lib/model/answer'
import { OUTPUT_KINDS, OUTPUT_NAMES } from '@/lib/model/output-kinds'
import { storedAdjustmentsSchema } from '@/lib/model/stored-publication'
import { isComparisonId } from '@/lib/outputs/opinions/comparison-id'
import type { Judgement } from '@/lib/outputs/opinions/judgements'
import { overrules, rulesOut } from '@/lib/outputs/opinions/ruling-out'
import type { Answered } from './answer-hit'
import type { AnswerInput } from './feedback-schemas'

export interface Standing {
  /** They said "irrelevant", and a person's answer or pin keeps the hit in. */
  isOverruled: boolean
  sentence: string
}

/** What "irrelevant" or "none" came to, for whoever said it. */
export async function standingAfter(
  { key, standing }: Answered,
  { verdict, issue, comparison = '' }: Pick<AnswerInput, 'verdict' | 'issue' | 'comparison'>,
): Promise<Standing> {
  const place = issue ? `issue ${issue}` : 'that prompt'
  if (!standing) return { isOverruled: false, sentence: `No answer stands on ${key} for ${place}.` }
  if (!issue && !isComparisonId(comparison)) {
    const sentence = `Noted for ${key}. To have it left out, name the issue or a prompt check’s comparisonId.`
    return { isOverruled: false, sentence }
  }
  const said = `${standing.actorName} said “${ANSWER_LABELS[standing.answer]}”`
  const isOverruled = verdict === 'irrelevant'
  if (!rulesOut(standing))
    return { isOverruled, sentence: `${key} is not kept out of ${place}: ${said}.` }

  const pinnedIn = (await outputsPinnedAgainst(standing)).join(' and the ')
  return pinnedIn
    ? {
        isOverruled,
        sentence: `${key} stays in the ${pinnedIn} of ${place}, where it is pinned, though ${said}.`,
      }
    : { isOverruled: false, sentence: `${key} is left out of ${place}: ${said}.` }
}

async function outputsPinnedAgainst(judgement: Judgement): Promise<string[]> {
  if (!judgement.issueId) return []
  const live = await db().publication.findMany({
    where: { issueId: judgement.issueId, status: 'live' },
    select: { kind: true, adjustments: true },
  })
  const holding = live
    .filter(
      ({ adjustments }) => !overrules(judgement, storedAdjustmentsSchema.parse(adjustments).pinned),
    )
    .map(({ kind }) => kind)
  return OUTPUT_KINDS.filter((kind) => holding.includes(kind)).map(
    (kind) => OUTPUT_NAMES[kind].noun,
  )
}
