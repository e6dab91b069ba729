import type { Root } from 'hast'
import type { Access } from '@/lib/access/authorize'
import { asShown, keepsMarkers } from '@/lib/issues/trackers/comment-text'
import type { StoredTracker } from '@/lib/issues/trackers/stored-tracker'
import type { Destination, OutputKind } from '@/lib/model/output-kinds'
import { hasRepository } from '@/lib/model/project'
import type { Ranker } from '@/lib/model/project-settings'
import type { Adjustments } from '@/lib/model/stored-publication'
import type { Readiness } from '@/lib/outputs/building/open-context'
import type { Output } from '@/lib/outputs/building/output'
import type { PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { handOverCommand } from '@/lib/outputs/publishing/hand-over'
import { jsonOf } from '@/lib/outputs/publishing/output-json'
import type { OutputPlacement } from '@/lib/outputs/publishing/place-output'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import { needsPublishing } from '@/lib/outputs/publishing/publish-output'
import { textTreeOf } from './text-tree'

export interface PublicationView {
  id: string
  actorName: string
  createdAt: string
  isOutdated: boolean
  /** It was published while the issue's tracker was not connected, which has never had this text. */
  isOnlyInCairn: boolean
  /** Where it is in the tracker. */
  url: string | null
  text: string
  fullReport: string | null
  /** For a shell, to carry it to the issue's source. */
  command: string | null
}

interface IndexState extends Readiness {
  hasRepository: boolean
  /** The language model has yet to give its opinion of some hits. */
  isJudging?: boolean
}

/** An output as a screen shows it. */
export type OutputView = IndexState &
  Pick<
    Output,
    'markdown' | 'json' | 'groups' | 'leftOut' | 'alreadyLinked' | 'fixes' | 'tokens' | 'plainText'
  > & { tree: Root | null; adjustments: Adjustments }

export interface Preview extends OutputView {
  kind: OutputKind
  ranker: Ranker
  destination: Destination
  tracker:
    | (Pick<StoredTracker, 'label' | 'name' | 'isPublic' | 'audience'> & { takesSections: boolean })
    | null
  /** The description or the comment that would change, as it is now. Both texts are as the tracker shows them. */
  description: string
  /** What publishing would do; null when it would do nothing. */
  change:
    | ({ after: string; previewHash: string } & Pick<
        OutputPlacement,
        'hasProse' | 'isOverwriting' | 'obstacle'
      >)
    | null
  published: PublicationView | null
}

export async function previewOutput(access: Access, request: PreviewRequest): Promise<Preview> {
  const prepared = await prepareOutput(access, request, { isForScreen: true })
  const { kind, ranker, output, live, body, previewHash, readiness } = prepared
  const { destination, tracker, hasProse, isOverwriting, obstacle, isJudging } = prepared
  const shown = (text: string): string => (tracker ? asShown(tracker, text) : text)

  return {
    ...viewOutput(output, prepared.adjustments, {
      ...readiness,
      hasRepository: hasRepository(access.project),
    }),
    kind,
    isJudging,
    ranker,
    json: jsonOf(prepared, { reportInserted: false, fullReportPath: null }),
    destination,
    tracker: tracker && {
      label: tracker.label,
      name: tracker.name,
      isPublic: tracker.isPublic,
      audience: tracker.audience,
      takesSections: keepsMarkers(tracker),
    },
    description: shown(prepared.splice.before),
    change: needsPublishing(prepared)
      ? { after: shown(body), previewHash, hasProse, isOverwriting, obstacle }
      : null,
    published: live && {
      id: live.id,
      actorName: live.actorName,
      createdAt: live.createdAt.toISOString(),
      isOutdated: live.outdatedAt !== null,
      isOnlyInCairn: tracker !== null && prepared.existing?.text !== live.text,
      url: prepared.existing && prepared.url,
      text: live.text,
      fullReport: live.fullReport,
      command: await handOverCommand(prepared.issue, live),
    },
  }
}

export function viewOutput(
  output: Output,
  adjustments: Adjustments,
  state: IndexState,
): OutputView {
  const { markdown, json, groups, alreadyLinked, fixes, tokens, plainText } = output
  const leftOut = output.leftOut.toSorted(
    (a, b) =>
      (b.chance?.value ?? 0) - (a.chance?.value ?? 0) || b.explanation.score - a.explanation.score,
  )
  return {
    markdown,
    json,
    groups,
    leftOut,
    alreadyLinked,
    fixes,
    tokens,
    plainText,
    tree: textTreeOf(output),
    adjustments,
    ...state,
  }
}
