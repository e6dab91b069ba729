import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { findJudge } from '@/lib/language-model/judge'
import { openContext } from '@/lib/outputs/building/open-context'
import { subjectOf } from '@/lib/outputs/building/subject'
import { defineConsumer } from '@/lib/projects/events/consumer'
import { waitingHits } from './judge-hits'
import { requestJudging } from './request-judging'

/** The rest of a day's hits is kept for the issues that someone asks about. */
const SHARE_OF_A_DAY = 0.5

/** An agent asks for a brief only once, so the opinions have to be there before it does. */
export const judgeOpened = defineConsumer({
  kind: 'judge-opened',
  title: 'Queue the hits of new issues for the language model',
  lane: 'judging',
  events: ['issue.opened'],
  async handle(access, events) {
    const projectId = access.project.id
    for (const { issueId } of events) {
      const judge = await findJudge(projectId)
      if (!judge) return
      const waiting = await db().modelOpinion.count({ where: waitingHits(projectId) })
      if (judge.hitsLeftToday - waiting <= judge.hitsPerDay * (1 - SHARE_OF_A_DAY)) return
      const row = await db().issue.findFirst({ where: { id: issueId, state: 'open' } })
      if (!row) continue
      const { context } = await openContext(access, subjectOf(toIssue(row)))
      await requestJudging(access, context)
    }
  },
})
