import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { SERVED } from '@/lib/entries/entry-model'
import { ownTextHash } from '@/lib/issues/own-text'
import { requireIssue } from '@/lib/issues/stored-issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { prepareOutput, type PreparedOutput } from './prepare-output'
import type { PreviewRequest } from './report-schemas'

/** Publishes what a person previewed, or refuses if that is no longer what would be published. */
export async function publishPreviewed(
  access: Access<'issue.publish'>,
  { fingerprint, ...request }: PreviewRequest & { fingerprint: string },
): Promise<string | null> {
  // The model may have become ready since a preview that was made without it.
  for (const isByWordsAlone of [false, true]) {
    const prepared = await prepareOutput(access, request, { isByWordsAlone })
    if (prepared.fingerprint === fingerprint) return publishOutput(access, prepared)
  }
  throw changedSincePreview()
}

/** Writes an output into Cairn's copy of its issue. Returns the publication's id, if there is one. */
export async function publishOutput(
  access: Access<'issue.publish'>,
  prepared: PreparedOutput,
): Promise<string | null> {
  const { kind, ranker, issue, output, live, body, splice } = prepared
  if (Buffer.byteLength(body) > LIMITS.bodyBytes) {
    throw new AppError(
      'too-large',
      'A description is at most 1 MB, and publishing would take it past that.',
    )
  }
  const liveOnes = { issueId: issue.id, kind, status: 'live' }
  if (!needsPublishing(prepared)) return live?.id ?? null
  const fullReport = await output.fullReport?.()

  return writeProject(access, async (write) => {
    await requireUnchanged(prepared)
    const revised = await reviseIssue(write, issue, { body })
    await db().publication.updateMany({ where: liveOnes, data: { status: 'replaced' } })
    const publication = await db().publication.create({
      data: {
        issueId: issue.id,
        issueVersion: revised.version,
        kind,
        ranker,
        status: 'live',
        text: output.markdown,
        fullReport,
        splice: asJson(splice),
        adjustments: asJson(prepared.adjustments),
        ownTextHash: ownTextHash(revised),
        entries: { create: output.entries.map(({ id, version }) => ({ entryId: id, version })) },
        ...write.signature,
      },
    })
    await recordActivity(write, 'issue.published', issue.key, kind)
    return publication.id
  })
}

/** Publishing the same text again does nothing, unless it renews an outdated publication. */
export function needsPublishing({ issue, body, live }: PreparedOutput): boolean {
  return body !== issue.body || Boolean(live?.outdatedAt)
}

async function requireUnchanged({ issue, output }: PreparedOutput): Promise<void> {
  const current = await requireIssue(issue.projectId, issue.key)
  const unchangedEntries = await db().entry.count({ where: { ...SERVED, OR: output.entries } })
  if (current.version !== issue.version || unchangedEntries < output.entries.length) {
    throw changedSincePreview()
  }
}

function changedSincePreview(): AppError {
  return new AppError(
    'conflict',
    'The issue or its matches changed since this preview, so nothing was published.',
  )
}
