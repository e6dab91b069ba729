import type { Access } from '@/lib/access/authorize'
import { hasRepository } from '@/lib/projects/project-model'
import type { Ranker } from '@/lib/ranking/hit'
import { openIndex, SCREEN_PATIENCE_MS } from '@/lib/search/open-index'
import type { OutputKind } from './output-kinds'
import { BUILDERS } from './prepare-output'
import { viewOutput, type OutputView } from './preview-output'
import { buildPromptCheck } from './prompt-check'
import { draftSubject } from './subject'

export interface DraftOutputs {
  outputs: Record<OutputKind | 'check', OutputView>
  comparisonId: string
  isIndexing: boolean
}

/** Every output for a text that is not stored. It changes nothing. */
export async function tryDraft(
  access: Access,
  { text, ranker }: { text: string; ranker?: Ranker },
): Promise<DraftOutputs> {
  const { settings } = access.project
  const { index, isIndexing } = await openIndex(access, SCREEN_PATIENCE_MS)
  const context = {
    subject: draftSubject(text),
    index,
    files: index.files,
    settings,
    ranker: ranker ?? settings.ranker,
  }
  const state = { isIndexing, hasRepository: hasRepository(access.project) }
  const check = await buildPromptCheck(context)
  return {
    isIndexing,
    comparisonId: check.json.comparisonId,
    outputs: {
      check: viewOutput(check, state),
      brief: viewOutput(await BUILDERS.brief(context), state),
      related: viewOutput(await BUILDERS.related(context), state),
      'prior-art': viewOutput(await BUILDERS['prior-art'](context), state),
    },
  }
}

export async function checkPrompt(
  access: Access,
  text: string,
): ReturnType<typeof buildPromptCheck> {
  const { index } = await openIndex(access)
  const { settings } = access.project
  return buildPromptCheck({
    subject: draftSubject(text),
    index,
    files: index.files,
    settings,
    ranker: 'default',
  })
}
