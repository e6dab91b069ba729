import type { Access } from '@/lib/access/authorize'
import { hasRepository } from '@/lib/projects/project-model'
import type { Ranker } from '@/lib/ranking/hit'
import { openContext, type Readiness } from './open-context'
import type { DraftOutputKind } from './output-kinds'
import { BUILDERS } from './prepare-output'
import { viewOutput, type OutputView } from './preview-output'
import { buildPromptCheck } from './prompt-check'
import { draftSubject } from './subject'

export interface DraftOutputs extends Readiness {
  outputs: Record<DraftOutputKind, OutputView>
  comparisonId: string
}

/** Every output for a text that is not stored. It changes nothing. */
export async function tryDraft(
  access: Access,
  { text, ranker }: { text: string; ranker?: Ranker },
): Promise<DraftOutputs> {
  const { context, readiness } = await openContext(access, draftSubject(text), {
    ranker,
    isForScreen: true,
  })
  const state = { ...readiness, hasRepository: hasRepository(access.project) }
  const check = await buildPromptCheck(context)
  return {
    ...readiness,
    comparisonId: check.json.comparisonId,
    outputs: {
      check: viewOutput(check, state),
      brief: viewOutput(await BUILDERS.brief(context), state),
      related: viewOutput(await BUILDERS.related(context), state),
      'prior-art': viewOutput(await BUILDERS['prior-art'](context), state),
    },
  }
}
