import type { Access } from '@/lib/access/authorize'
import type { Ranker } from '@/lib/ranking/hit'
import { openContext, type Readiness } from './open-context'
import type { Output } from './output'
import type { DraftOutputKind } from './output-kinds'
import { BUILDERS } from './prepare-output'
import { buildPromptCheck, type PromptCheck } from './prompt-check'
import { draftSubject } from './subject'

/** One output, for a script or an agent, which waits for the whole index. */
export async function outputForText(
  access: Access,
  kind: DraftOutputKind,
  text: string,
  ranker?: Ranker,
): Promise<Output> {
  if (kind === 'check') return checkPrompt(access, text)
  const { context } = await openContext(access, draftSubject(text), { ranker })
  return BUILDERS[kind](context)
}

export async function checkPrompt(
  access: Access,
  text: string,
): Promise<PromptCheck & { readiness: Readiness }> {
  const { context, readiness } = await openContext(access, draftSubject(text), {
    ranker: 'default',
  })
  return { ...(await buildPromptCheck(context)), readiness }
}
