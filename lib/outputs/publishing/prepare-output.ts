import type { Access } from '@/lib/access/authorize'
import { hashOf } from '@/lib/core/hash'
import type { Issue } from '@/lib/db/records/issue'
import type { Publication } from '@/lib/db/records/publication'
import { requireIssue } from '@/lib/issues/find-issue'
import { trackerOf } from '@/lib/issues/trackers/stored-tracker'
import type { OutputKind } from '@/lib/model/output-kinds'
import type { Ranker } from '@/lib/model/project-settings'
import type { Adjustments } from '@/lib/model/stored-publication'
import { NO_ADJUSTMENTS } from '@/lib/outputs/building/adjustments'
import { buildBrief } from '@/lib/outputs/building/brief'
import { openContext, type Readiness } from '@/lib/outputs/building/open-context'
import type { Output, OutputContext } from '@/lib/outputs/building/output'
import { buildPriorArt } from '@/lib/outputs/building/prior-art'
import { buildRelatedWork } from '@/lib/outputs/building/related-work'
import type { PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { subjectOf } from '@/lib/outputs/building/subject'
import { requestJudging } from '@/lib/outputs/judging/request-judging'
import type { FileCandidate } from '@/lib/ranking/hit'
import type { TextIndex } from '@/lib/ranking/text-index'
import { findLivePublication } from './get-publication'
import { placeOutput, type OutputPlacement } from './place-output'
import { printPreviewHash } from './preview-hash'

export const BUILDERS: Record<OutputKind, (context: OutputContext) => Promise<Output>> = {
  brief: buildBrief,
  related: buildRelatedWork,
  'prior-art': buildPriorArt,
}

/** An output, and exactly what publishing it would do to its issue. */
export interface PreparedOutput extends OutputPlacement {
  kind: OutputKind
  ranker: Ranker
  adjustments: Adjustments
  issue: Issue
  output: Output
  /** The publication of this kind that the issue has now. */
  live: Publication | null
  /** For publishing exactly this later. */
  previewHash: string
  readiness: Readiness
  /** The language model has yet to give its opinion of some hits. */
  isJudging: boolean
}

/** Previews, publishing and the commands all start here. It changes nothing but the model's queue. */
export async function prepareOutput(
  access: Access,
  request: PreviewRequest,
  options: {
    isForScreen?: boolean
    isByWordsAlone?: boolean
    judgedUntil?: number
    files?: TextIndex<FileCandidate>
  } = {},
): Promise<PreparedOutput> {
  const { settings, id: projectId } = access.project
  const { kind, ranker = settings.ranker } = request
  const issue = await requireIssue(projectId, request.issue)
  const { isForScreen, isByWordsAlone, judgedUntil, files } = options
  const { context: opened, readiness } = await openContext(access, subjectOf(issue), {
    ranker,
    isForScreen,
    isByWordsAlone,
    judgedUntil,
  })

  const live = await findLivePublication(issue.id, kind)
  const adjustments = request.adjustments ?? live?.adjustments ?? NO_ADJUSTMENTS

  const tracker = await trackerOf(issue)
  const textRules = tracker?.textRules
  const context = { ...opened, files: files ?? opened.files, adjustments, textRules }
  const built = await BUILDERS[kind](context)
  const output = {
    ...built,
    markdown: textRules?.suppressMentions(built.markdown) ?? built.markdown,
  }
  const placement = await placeOutput(access, { issue, tracker, live }, request, output.markdown)
  const { destination, seenHash, body } = placement
  const hash = hashOf([issue.id, issue.version, kind, destination, seenHash, body, output.entries])
  return {
    ...placement,
    kind,
    ranker,
    adjustments,
    issue,
    output,
    live,
    previewHash: printPreviewHash({
      hash,
      isByWordsAlone: !opened.subject.meaning,
      judgedUntil: opened.subject.judgedUntil ?? 0,
    }),
    readiness,
    isJudging:
      kind !== 'related' && !readiness.isIndexing && (await requestJudging(access, opened)),
  }
}
