import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { resolveIssue } from '@/lib/issues/trackers/resolve-issue'
import type { PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { prepareOutput, type PreparedOutput } from '@/lib/outputs/publishing/prepare-output'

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

export async function entriesPublishedIn(publicationId: string): Promise<Entry[]> {
  const published = await db().publishedEntry.findMany({
    where: { publicationId },
    include: { entry: true },
    orderBy: { entry: { number: 'asc' } },
  })
  return published.map(({ entry }) => toEntry(entry))
}
