import { ANSWER_LABELS, type Answer } from '@/lib/model/answer'
import type { ChancePart } from '@/lib/model/chance'
import type { Query } from '@/lib/ranking/hit'
import type { QuotedFor } from '@/lib/ranking/quoting/quote-advice'
import type { ProjectIndex } from '@/lib/search/project-index'
import { givenFor, readJudgements, standingAmong, type Judgement } from './judgements'
import { partsFromLikeIssues } from './like-issues'
import { readModelOpinions } from './model-opinions'
import { rulesOut } from './ruling-out'

/** In log odds, for the very issue or prompt that the answer was given for. */
const OWN_ANSWER: Record<Answer, number> = { useful: 4, irrelevant: -8, wrong: -8 }

/** What has been said of the candidates for one issue or prompt, by their ids. */
export interface Opinions extends Pick<Query, 'opinions'>, Pick<QuotedFor, 'pickedPassages'> {
  /** The answers that leave a hit out, whatever its chance. */
  ruledOut?: Judgement[]
  /** When the language model gave the latest of its opinions, in milliseconds, or 0. */
  judgedUntil?: number
}

export interface OpinionOptions {
  /** For measuring, where they are the answers that the ranker is tested on. */
  ignoresOwnAnswers?: boolean
  /** Leaves out what the model has said since, to publish what was previewed. */
  judgedUntil?: number
}

/** An answer for this very text replaces whatever else was said of that hit. */
export async function gatherOpinions(
  projectId: string,
  index: ProjectIndex,
  subject: Query & { id: string },
  { ignoresOwnAnswers, judgedUntil }: OpinionOptions = {},
): Promise<Opinions> {
  const said = ignoresOwnAnswers ? [] : await readJudgements(givenFor(projectId, subject))
  const own = [...standingAmong(said).values()]
  const ruledOut = own.filter(rulesOut)

  const unlike = [subject.id, ...ruledOut.map(({ hitId }) => hitId)]
  const opinions = await partsFromLikeIssues(projectId, index, subject, unlike)
  const { parts, ...ofModel } = await readModelOpinions(projectId, index, subject, judgedUntil)
  for (const [id, part] of parts) opinions.set(id, [...(opinions.get(id) ?? []), part])
  for (const judgement of own) opinions.set(judgement.hitId, [partOf(judgement)])
  // An answer names a change by its commit, and a ranking by its row.
  const candidateId = (hitId: string): string =>
    index.history.changes.named(hitId)?.item.id ?? hitId
  return {
    opinions: new Map(Array.from(opinions, ([hitId, said]) => [candidateId(hitId), said])),
    ruledOut,
    ...ofModel,
  }
}

function partOf(judgement: Judgement): ChancePart {
  const { answer, actorName } = judgement
  return {
    name: ANSWER_LABELS[answer],
    reason: `${actorName} said so here`,
    value: OWN_ANSWER[answer],
    rulesOut: rulesOut(judgement),
  }
}
