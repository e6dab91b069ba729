// Builds an output as its preview does, but at the lowest threshold that a lead can set. Hits are
// chosen, and fitted to a budget, best first. So any higher threshold shows those that reach it.
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { trackerOf } from '@/lib/issues/trackers/stored-tracker'
import { NUMBER_SETTINGS, strictnessOf, type ProjectSettings } from '@/lib/model/project-settings'
import { storedAdjustmentsSchema } from '@/lib/model/stored-publication'
import { buildBrief } from '@/lib/outputs/building/brief'
import { isEarlier, PER_GROUP } from '@/lib/outputs/building/brief-selection'
import {
  isErrorKind,
  rankEntriesForBrief,
  rankIssuesForBrief,
  rankPriorArt,
  rankRelatedIssues,
} from '@/lib/outputs/building/choose-ranking'
import type { OutputContext } from '@/lib/outputs/building/output'
import { buildPriorArt, PRIOR_ART_LIMIT } from '@/lib/outputs/building/prior-art'
import { isUnlinked } from '@/lib/outputs/building/related-issues'
import { buildRelatedWork } from '@/lib/outputs/building/related-work'
import { subjectOf } from '@/lib/outputs/building/subject'
import { gatherOpinions } from '@/lib/outputs/opinions/gather-opinions'
import type { Candidate, Ranking } from '@/lib/ranking/hit'
import { TextIndex } from '@/lib/ranking/text-index'
import { storedMeaning } from '@/lib/search/find-meaning'
import type { QualityView } from './quality-view'
import type { ShowableHit } from './test-set'

const BUILDERS = { brief: buildBrief, related: buildRelatedWork, 'prior-art': buildPriorArt }
const LOWEST = {
  issues: NUMBER_SETTINGS.issueStrictness.min,
  entries: NUMBER_SETTINGS.entryStrictness.min,
}

export interface TestOutput {
  showable: ShowableHit[]
  /** Why the output names a hit as left out, if it does. */
  reasonFor(key: string): string | undefined
  /** The ranking in which a hit competes. Null if this output never ranks it for this issue. */
  rankingFor(hitId: string): Ranking<Candidate> | null
}

/** How many hits one list of the output holds. */
export function limitOf({ kind }: QualityView, settings: ProjectSettings): number {
  return { brief: PER_GROUP, related: settings.reportIssues, 'prior-art': PRIOR_ART_LIMIT }[kind]
}

export async function buildTestOutput(
  opened: OutputContext,
  view: QualityView,
  issue: Issue,
): Promise<TestOutput> {
  await yieldToRequests()
  const context = await contextFor(opened, view, issue)
  const { groups, leftOut } = await BUILDERS[view.kind](context)
  const type = view.list === 'issues' ? 'issue' : 'entry'
  const showable = groups
    .filter(({ searched }) => searched === view.list)
    .flatMap(({ hits }) => hits)
    .map(({ key, title, chance }): ShowableHit => {
      const isPinned = context.adjustments?.pinned.includes(`${type}:${key}`)
      return { type, key, title, showableAt: isPinned ? 1 : chance!.value }
    })
  return {
    showable,
    reasonFor: (key) =>
      leftOut.find((hit) => hit.type === type && hit.key === key)?.note ?? undefined,
    rankingFor: (hitId) => rankingFor(context, view, hitId),
  }
}

async function contextFor(
  opened: OutputContext,
  { list, kind }: QualityView,
  issue: Issue,
): Promise<OutputContext> {
  const subject = subjectOf(issue)
  const live = await db().publication.findFirst({
    where: { issueId: issue.id, kind, status: 'live' },
    select: { adjustments: true },
  })
  const query = {
    ...subject,
    // All one way or all the other, so that the issues can be compared.
    meaning: opened.subject.meaning && storedMeaning(opened.index, subject),
    strictness: { ...strictnessOf(opened.settings), [list]: LOWEST[list] },
  }
  const options = { ignoresOwnAnswers: true }
  return {
    ...opened,
    subject: { ...query, ...(await gatherOpinions(issue.projectId, opened.index, query, options)) },
    // Files and changes have lists of their own in a report, and take no issue's place.
    files: new TextIndex(),
    settings: { ...opened.settings, reportChanges: 0 },
    adjustments: live ? storedAdjustmentsSchema.parse(live.adjustments) : undefined,
    textRules: (await trackerOf(issue))?.textRules,
  }
}

function rankingFor(
  context: OutputContext,
  { list, kind }: QualityView,
  hitId: string,
): Ranking<Candidate> | null {
  const { index, subject } = context
  if (list === 'entries') {
    const entry = index.entries.get(hitId)
    if (!entry) return null
    return kind === 'brief'
      ? rankEntriesForBrief(context, isErrorKind(entry.kind))
      : rankPriorArt(context)
  }
  const [rank, accepts] =
    kind === 'brief' ? [rankIssuesForBrief, isEarlier] : [rankRelatedIssues, isUnlinked]
  const hit = index.issues.get(hitId)
  return hit && accepts(hit, subject) ? rank(context, (issue) => accepts(issue, subject)) : null
}
