import type { Access } from '@/lib/access/authorize'
import { requireIssue } from '@/lib/issues/find-issue'
import type { Ranker } from '@/lib/model/project-settings'
import { thresholdOf, viewOf } from '@/lib/outputs/building/hit-views'
import { openContext, type Readiness } from '@/lib/outputs/building/open-context'
import { allHits, type HitView } from '@/lib/outputs/building/output'
import { buildPromptCheck } from '@/lib/outputs/building/prompt-check'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import { overLimitOf, withoutScore } from '@/lib/outputs/building/select-hits'
import { draftSubject, subjectOf } from '@/lib/outputs/building/subject'
import { readAnswers, type HitAnswers } from '@/lib/outputs/feedback/read-answers'
import { requestJudging } from '@/lib/outputs/judging/request-judging'
import { BUILDERS } from '@/lib/outputs/publishing/prepare-output'
import { markMatches, type MarkedDocument } from '@/lib/ranking/marked-text'
import { findInspectedChange } from './inspected-change'
import { findInspectedItem } from './inspected-item'
import type { ListRank } from './list-rank'

const SEARCHED = { entry: 'entries', issue: 'issues', file: 'files', change: 'changes' } as const

export interface Inspection extends Readiness {
  /** Its note says what kept it out, unless it is chosen. */
  hit: HitView
  /** False for what no pin could bring in. */
  isEligible: boolean
  /** Such as a parent, which a report need not name. */
  isLinked: boolean
  ranker: Ranker
  /** The prompt check and changes have no classic rule. */
  ranks: Partial<Record<Ranker, ListRank | null>>
  threshold: number
  texts: Record<'subject' | 'hit', MarkedDocument>
  answers: HitAnswers
  isJudging: boolean
}

/** Why anything is, or is not, in an output. It changes nothing. */
export async function inspectHit(access: Access, request: InspectionRequest): Promise<Inspection> {
  const { kind, type, adjustments } = request
  const ranker = kind === 'check' ? 'default' : request.ranker
  const asked =
    'issue' in request.subject
      ? subjectOf(await requireIssue(access.project.id, request.subject.issue))
      : draftSubject(request.subject.text)
  const opened = await openContext(access, asked, { ranker, isForScreen: true })
  const context = { ...opened.context, adjustments }
  const { subject } = context

  const find = type === 'change' ? findInspectedChange : findInspectedItem
  const inspected = await find(access, context, request)
  const ranks: Inspection['ranks'] = {
    default: inspected.rankIn({ ...context, ranker: 'default' }),
    ...(kind !== 'check' &&
      type !== 'change' && { classic: inspected.rankIn({ ...context, ranker: 'classic' }) }),
  }
  const output = await (kind === 'check' ? buildPromptCheck : BUILDERS[kind])(context)
  const listed = allHits(output).find((hit) => hit.type === type && hit.key === inspected.key)

  const listRank = ranks[ranker]
  const missedBecause = listRank
    ? (listRank.shortfall ?? overLimitOf(listRank.cap))
    : 'It has nothing in common with this'
  const unlisted = viewOf({
    ...inspected.row,
    hit: {
      ...withoutScore(inspected),
      ...(listRank && { chance: listRank.chance, explain: () => listRank.explanation }),
    },
    leftOutBecause: inspected.barredBecause ?? missedBecause,
  })
  const hit = listed ?? unlisted

  return {
    ...opened.readiness,
    hit,
    isEligible: listed !== undefined || inspected.barredBecause === null,
    isLinked: output.alreadyLinked?.includes(hit) ?? false,
    ranker,
    ranks,
    threshold: thresholdOf(context, SEARCHED[type], kind === 'brief'),
    texts: {
      subject: markMatches(subject, hit.explanation),
      hit: markMatches(inspected.text, hit.explanation),
    },
    answers: await readAnswers(access, subject, inspected.id),
    isJudging:
      type === 'entry' && !opened.readiness.isIndexing && (await requestJudging(access, context)),
  }
}
