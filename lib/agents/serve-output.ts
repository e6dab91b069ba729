import type { Access } from '@/lib/access/authorize'
import { prepareOutput, type PreparedOutput } from '@/lib/reports/prepare-output'
import type { PreviewRequest } from '@/lib/reports/report-schemas'
import { resolveIssue } from '@/lib/trackers/resolve-issue'

export async function outputForIssue(
  access: Access,
  request: PreviewRequest,
  { isFresh = false } = {},
): Promise<PreparedOutput> {
  const { key } = await resolveIssue(access, request.issue, { isFresh })
  return prepareOutput(access, { ...request, issue: key })
}

/** An agent is told what a person published, until that is outdated. */
export function textForAgent({ live, output }: PreparedOutput): string {
  return live && !live.outdatedAt ? live.text : output.markdown
}
