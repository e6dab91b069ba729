import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { asJson } from '@/lib/db/rows'
import { requireIssue } from '@/lib/issues/find-issue'
import { isWritten } from '@/lib/issues/trackers/comment-text'
import type { StoredTracker } from '@/lib/issues/trackers/stored-tracker'
import { withTrackerText } from '@/lib/issues/trackers/tracker-text'
import { reviseIssue } from '@/lib/issues/write-issues'
import { SERVED } from '@/lib/model/entry'
import { ownTextHash } from '@/lib/model/own-text'
import type { Consent, PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { subjectOf } from '@/lib/outputs/building/subject'
import { ruledOutFor } from '@/lib/outputs/opinions/judgements'
import { namesAnyOf } from '@/lib/outputs/opinions/ruling-out'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { revertibleSplice, sizeObstacle } from './place-output'
import { prepareOutput, type PreparedOutput } from './prepare-output'
import { parsePreviewHash } from './preview-hash'
import { spliceOutput } from './splice'

/** Publishes what a person previewed, or refuses if that is no longer what would be published. */
export async function publishPreviewed(
  access: Access<'issue.publish'>,
  { previewHash, ...request }: PreviewRequest & Consent & { previewHash: string },
  { mayBeRetry = false } = {},
): Promise<string | null> {
  // A model may have become ready, or given its opinion, since the preview was made.
  const { hash, ...asPreviewed } = parsePreviewHash(previewHash)
  const prepared = await prepareOutput(access, request, asPreviewed)
  if (parsePreviewHash(prepared.previewHash).hash === hash)
    return publishOutput(access, prepared, request)
  // A retry's hash is stale only because its first try succeeded.
  if (mayBeRetry && prepared.live && !needsPublishing(prepared)) return prepared.live.id
  throw changedSincePreview()
}

/** Writes an output to its issue's tracker, or else into Cairn's copy. Returns the publication's id, if there is one. */
export async function publishOutput(
  access: Access<'issue.publish'>,
  prepared: PreparedOutput,
  consent: Consent = {},
): Promise<string | null> {
  const { issue, output, live, body, tracker, obstacle } = prepared
  if (!needsPublishing(prepared)) return live?.id ?? null
  if (obstacle) throw new AppError(obstacle.code, obstacle.message)
  const fullReport = await output.fullReport?.()
  if (tracker) return publishToTracker(access, prepared, { tracker, consent, fullReport })

  return writeProject(access, async (write) => {
    await requireUnchanged(prepared)
    return record(write, prepared, await reviseIssue(write, issue, { body }), fullReport)
  })
}

/** Publishing the same text again does nothing, unless it renews or first records a publication. */
export function needsPublishing({ body, splice, live, tracker, output }: PreparedOutput): boolean {
  const isUnrecorded = tracker !== null && (live?.text ?? '') !== output.markdown
  return body !== splice.before || Boolean(live?.outdatedAt) || isUnrecorded
}

async function publishToTracker(
  access: Access,
  prepared: PreparedOutput,
  {
    tracker,
    consent,
    fullReport,
  }: { tracker: StoredTracker; consent: Consent; fullReport?: string },
): Promise<string> {
  const { issue, kind, destination, output, body, splice, existing } = prepared
  if (prepared.isOverwriting && !consent.overwrite)
    throw new AppError(
      'needs-consent',
      `Someone has edited Cairn’s text in ${tracker.label}. Nothing was published: that would replace their change. Confirm the overwrite to go on.`,
      { overwrite: 'Set this to replace their change.' },
    )

  return withTrackerText(access, tracker, prepared, async (current) => {
    if (current.isPublic && !consent.allowPublic)
      throw new AppError(
        'needs-consent',
        `${tracker.name} is public, so anyone could read this. Nothing was published. Allow publishing in public to go on.`,
        { allowPublic: 'Set this to publish where anyone can read.' },
      )
    await requireUnchanged(prepared)

    // An earlier try may have been written, with its answer lost.
    const last = existing?.splice.after ?? ''
    if (!isWritten(tracker, { found: redact(current.text), text: body, last })) {
      if (current.hash !== prepared.seenHash) {
        await writeProject(access, (write) => current.remember(write))
        throw new AppError(
          'conflict',
          `Someone changed the ${destination} in ${tracker.label} since this preview, so nothing was published.`,
        )
      }
      // Cairn's copy has lost its secrets, so it must never be what is written back.
      const text =
        destination === 'comment'
          ? body
          : spliceOutput(current.text, kind, output.markdown, splice.notesChoice, existing?.text)
              .body
      const obstacle = sizeObstacle(text, destination, tracker)
      if (obstacle) throw new AppError(obstacle.code, obstacle.message)
      await current.replace(text)
    }

    return writeProject(access, async (write) => {
      await current.remember(write, body)
      const synced = toIssue(await db().issue.findUniqueOrThrow({ where: { id: issue.id } }))
      // A new version orders this among the issue's publications, and outdates other previews.
      return record(
        write,
        {
          ...prepared,
          splice: revertibleSplice(prepared, { kind, markdown: output.markdown }),
        },
        await reviseIssue(write, synced, { updatedAt: synced.updatedAt }),
        fullReport,
      )
    })
  })
}

async function record(
  write: Write,
  prepared: PreparedOutput,
  issue: Issue,
  fullReport?: string,
): Promise<string> {
  const { kind, ranker, destination, output, splice, adjustments, live } = prepared
  // In a tracker, the sync that brings the new text in may have taken the last one for deleted.
  const earlier = [{ status: 'live' }, ...(live ? [{ id: live.id }] : [])]
  await db().publication.updateMany({
    where: { issueId: issue.id, kind, OR: earlier },
    data: { status: 'replaced', revertedAt: null },
  })
  const { id } = await db().publication.create({
    data: {
      kind,
      ranker,
      destination,
      fullReport,
      projectId: issue.projectId,
      issueId: issue.id,
      issueVersion: issue.version,
      status: 'live',
      text: output.markdown,
      splice: asJson(splice),
      adjustments: asJson(adjustments),
      ownTextHash: ownTextHash(issue),
      entries: { create: output.entries.map(({ id: entryId, version }) => ({ entryId, version })) },
      issues: { create: output.pastWork?.issueIds.map((issueId) => ({ issueId })) },
      changes: { create: output.pastWork?.changes },
      ...write.authorship,
    },
  })
  write.emit({ type: 'issue.published', issue, kind })
  return id
}

async function requireUnchanged({ issue, output, adjustments }: PreparedOutput): Promise<void> {
  const current = await requireIssue(issue.projectId, issue.key)
  const ruledOut = await ruledOutFor(issue.projectId, subjectOf(issue), adjustments.pinned)
  const unchangedEntries = await db().entry.count({
    where: { ...SERVED, id: { notIn: ruledOut }, OR: output.entries },
  })
  if (
    current.version !== issue.version ||
    unchangedEntries < output.entries.length ||
    (output.pastWork && namesAnyOf(output.pastWork, ruledOut))
  )
    throw changedSincePreview()
}

function changedSincePreview(): AppError {
  return new AppError(
    'conflict',
    'The issue or its matches changed since this preview, so nothing was published.',
  )
}
