import type { Access } from '@/lib/access/authorize'
import type { Ranker } from '@/lib/ranking/hit'
import { SCREEN_PATIENCE_MS } from '@/lib/search/open-index'
import type { Output } from './output'
import type { OutputKind } from './output-kinds'
import { jsonOf, prepareOutput } from './prepare-output'
import { needsPublishing } from './publish-output'
import type { PreviewRequest } from './report-schemas'

export interface PublicationView {
  id: string
  actorName: string
  createdAt: string
  isOutdated: boolean
  text: string
  fullReport: string | null
}

export interface Preview extends Pick<
  Output,
  'markdown' | 'json' | 'groups' | 'leftOut' | 'alreadyLinked' | 'tokens' | 'plainText'
> {
  kind: OutputKind
  ranker: Ranker
  isIndexing: boolean
  hasRepository: boolean
  /** Cairn's copy of the description, as it is now. */
  description: string
  /** What publishing would do; null when it would do nothing. */
  change: { after: string; hasProse: boolean; fingerprint: string } | null
  published: PublicationView | null
}

export async function previewOutput(access: Access, request: PreviewRequest): Promise<Preview> {
  const prepared = await prepareOutput(access, request, { patienceMs: SCREEN_PATIENCE_MS })
  const { kind, ranker, issue, output, live, body, hasProse, fingerprint, isIndexing } = prepared
  const { markdown, groups, leftOut, alreadyLinked, tokens, plainText } = output

  return {
    ...{ kind, ranker, isIndexing, markdown, groups, leftOut, alreadyLinked, tokens, plainText },
    json: jsonOf(prepared, { reportInserted: false, fullReportPath: null }),
    description: issue.body,
    hasRepository: access.project.repositoryPath !== null,
    change: needsPublishing(prepared) ? { after: body, hasProse, fingerprint } : null,
    published: live && {
      id: live.id,
      actorName: live.actorName,
      createdAt: live.createdAt.toISOString(),
      isOutdated: live.outdatedAt !== null,
      text: live.text,
      fullReport: live.fullReport,
    },
  }
}
