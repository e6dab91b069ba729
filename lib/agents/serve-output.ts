import type { Access } from '@/lib/access/authorize'
import type { Ranker } from '@/lib/ranking/hit'
import { openContext } from '@/lib/reports/open-context'
import type { Output } from '@/lib/reports/output'
import type { DraftOutputKind } from '@/lib/reports/output-kinds'
import { BUILDERS, prepareOutput, type PreparedOutput } from '@/lib/reports/prepare-output'
import { buildPromptCheck } from '@/lib/reports/prompt-check'
import type { PreviewRequest } from '@/lib/reports/report-schemas'
import { draftSubject } from '@/lib/reports/subject'
import { resolveIssue } from '@/lib/trackers/resolve-issue'

export async function outputForIssue(
  access: Access,
  request: PreviewRequest,
  { isFresh = false } = {},
): Promise<PreparedOutput> {
  const { key } = await resolveIssue(access, request.issue, { isFresh })
  return prepareOutput(access, { ...request, issue: key })
}

export async function outputForText(
  access: Access,
  kind: DraftOutputKind,
  text: string,
  ranker?: Ranker,
): Promise<Output> {
  const { context } = await openContext(access, draftSubject(text), {
    ranker: kind === 'check' ? 'default' : ranker,
  })
  return (kind === 'check' ? buildPromptCheck : BUILDERS[kind])(context)
}

/** An agent is told what a person published, until that is outdated. */
export function textForAgent({ live, output }: PreparedOutput): string {
  return live && !live.outdatedAt ? live.text : output.markdown
}
