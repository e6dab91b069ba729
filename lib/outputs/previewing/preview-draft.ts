import type { Access } from '@/lib/access/authorize'
import type { DraftOutputKind, OutputKind } from '@/lib/model/output-kinds'
import { hasRepository } from '@/lib/model/project'
import type { Adjustments } from '@/lib/model/stored-publication'
import { NO_ADJUSTMENTS } from '@/lib/outputs/building/adjustments'
import { openContext, type Readiness } from '@/lib/outputs/building/open-context'
import { buildPromptCheck } from '@/lib/outputs/building/prompt-check'
import type { DraftPreviewRequest } from '@/lib/outputs/building/report-schemas'
import { draftSubject } from '@/lib/outputs/building/subject'
import { BUILDERS } from '@/lib/outputs/publishing/prepare-output'
import { viewOutput, type OutputView } from './preview-output'

export interface DraftOutputs extends Readiness {
  outputs: Record<DraftOutputKind, OutputView>
  comparisonId: string
}

/** Every output for a text that is not stored. It changes nothing. */
export async function previewDraft(
  access: Access,
  { text, ranker, adjustments: asked }: DraftPreviewRequest,
): Promise<DraftOutputs> {
  const { context, readiness } = await openContext(access, draftSubject(text), {
    ranker,
    isForScreen: true,
  })
  const state = { ...readiness, hasRepository: hasRepository(access.project) }
  const adjustmentsOf = (kind: DraftOutputKind): Adjustments => asked?.[kind] ?? NO_ADJUSTMENTS
  const view = async (kind: OutputKind): Promise<OutputView> => {
    const adjustments = adjustmentsOf(kind)
    return viewOutput(await BUILDERS[kind]({ ...context, adjustments }), adjustments, state)
  }
  const check = await buildPromptCheck({ ...context, adjustments: adjustmentsOf('check') })
  return {
    ...readiness,
    comparisonId: check.json.comparisonId,
    outputs: {
      check: viewOutput(check, adjustmentsOf('check'), state),
      brief: await view('brief'),
      related: await view('related'),
      'prior-art': await view('prior-art'),
    },
  }
}
