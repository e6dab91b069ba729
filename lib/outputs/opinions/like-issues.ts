import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { asPercent, type ChancePart } from '@/lib/model/chance'
import { take, type Query } from '@/lib/ranking/hit'
import { rankIssues } from '@/lib/ranking/rank-issues'
import type { ProjectIndex } from '@/lib/search/project-index'
import { readJudgements, standingForEachIssue, type Judgement } from './judgements'

/** Only these issues' answers are read, so a preview costs the same however many there are. */
const NEAREST_ISSUES = 20
/** Two issues are as alike as the chance that one is related to the other. */
const LEAST_LIKENESS = 0.3
/** In log odds. Agents have a limit of their own, so that they cannot silence a clear match. */
const LOWERING = { each: 3, byAgents: 2, inAll: 4 }

interface LikeAnswer extends Judgement {
  issueKey: string
  likeness: number
}

/** For each hit, what it loses for having been not relevant to issues like this one. */
export async function partsFromLikeIssues(
  projectId: string,
  index: ProjectIndex,
  query: Query,
  exceptIssues: string[],
): Promise<Map<string, ChancePart[]>> {
  const where = { projectId, isRelevant: false }
  if (!(await db().judgement.findFirst({ where, select: { id: true } }))) return new Map()

  const ranking = rankIssues(index.issues, query, ({ id }) => !exceptIssues.includes(id))
  const alike = new Map(
    take(ranking, NEAREST_ISSUES)
      .filter(({ chance }) => chance!.value >= LEAST_LIKENESS)
      .map(({ item, chance }) => [item.id, { issueKey: item.key, likeness: chance!.value }]),
  )
  const answers = standingForEachIssue(await readJudgements({ issueId: { in: [...alike.keys()] } }))
    .map((judgement): LikeAnswer => ({ ...judgement, ...alike.get(judgement.issueId!)! }))
    .sort((a, b) => b.likeness - a.likeness)
  const byHit = groupBy(answers, ({ hitId }) => hitId)
  return new Map([...byHit].map(([hitId, said]) => [hitId, loweringsFrom(said)]))
}

/** The most alike first. "Useful" answers for every issue that is less alike. */
function loweringsFrom(answers: LikeAnswer[]): ChancePart[] {
  const parts: ChancePart[] = []
  const left = { byAgents: LOWERING.byAgents, inAll: LOWERING.inAll }
  for (const { answer, likeness, isByAgent, actorName, issueKey } of answers) {
    if (answer === 'useful') break
    const most = Math.min(left.inAll, isByAgent ? left.byAgents : Infinity)
    const amount = Math.min(LOWERING.each * likeness, most)
    if (answer !== 'irrelevant' || amount === 0) continue
    left.inAll -= amount
    if (isByAgent) left.byAgents -= amount
    parts.push({
      name: 'Not relevant to a like issue',
      reason: `${actorName} said so for issue ${issueKey}, which is ${asPercent(likeness)} alike`,
      value: -amount,
    })
  }
  return parts
}
