import type { Access } from '@/lib/access/authorize'
import { occasionOf, verdictOf } from '@/lib/knowledge/trust/give-feedback'
import { ANSWER_OF, type Answer } from '@/lib/model/answer'
import type { Subject } from '@/lib/outputs/building/output'
import { comparisonIdOf } from '@/lib/outputs/opinions/comparison-id'
import { givenFor, readJudgements, standingAmong } from '@/lib/outputs/opinions/judgements'
import { isBy } from './store-answer'

const OTHERS_SHOWN = 5

/** What has been said of one hit for one issue or prompt. */
export interface HitAnswers {
  own: Answer | null
  /** The latest first. */
  others: { id: string; actorName: string; answer: Answer; isOverruling: boolean }[]
}

export async function readAnswers(
  access: Access,
  subject: Subject,
  hitId: string,
): Promise<HitAnswers> {
  const all = await readJudgements(givenFor(access.project.id, subject))
  const said = all.filter((judgement) => judgement.hitId === hitId)
  const standing = standingAmong(said).get(hitId)
  // A verdict stays in the entry's ledger after the entry has been put right.
  const occasion = subject.id ? { issue: subject.key } : { comparison: comparisonIdOf(subject) }
  const verdict = await verdictOf(access, hitId, occasionOf(occasion))
  const own = said.find(isBy(access))?.answer ?? ANSWER_OF[verdict ?? 'none']
  return {
    own,
    others: said
      .filter((judgement) => !isBy(access)(judgement))
      .slice(0, OTHERS_SHOWN)
      .map(({ id, actorName, answer }) => ({
        id,
        actorName,
        answer,
        isOverruling: id === standing?.id && own !== null && own !== answer,
      })),
  }
}
