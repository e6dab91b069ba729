import type { Access } from '@/lib/access/authorize'
import { AppError, type Failure } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import type { Publication } from '@/lib/db/records/publication'
import { asSent, isSameText, isWritten, keepsMarkers } from '@/lib/issues/trackers/comment-text'
import type { StoredTracker } from '@/lib/issues/trackers/stored-tracker'
import { OUTPUT_NAMES, type Destination, type OutputKind } from '@/lib/model/output-kinds'
import { findSections, holdsText, withoutMarkers, withoutSections } from '@/lib/model/sections'
import type { Splice } from '@/lib/model/stored-publication'
import type { PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { findLeftInTracker } from './get-publication'
import { spliceOutput, type Spliced } from './splice'

/** Where an output would go, and what it would do there. It rests on Cairn's copies, and asks no tracker. */
export interface OutputPlacement extends Spliced {
  destination: Destination
  tracker: StoredTracker | null
  /** The publication whose text is at the destination, for this one to replace. */
  existing: Publication | null
  url: string | null
  /** Of the tracker's own text when Cairn last saw it. */
  seenHash: string | null
  /** A person has changed Cairn's text in the tracker, and this would replace their change. */
  isOverwriting: boolean
  /** Why it cannot be published. */
  obstacle: Failure | null
}

interface PublishTarget {
  issue: Issue
  tracker: StoredTracker | null
  live: Publication | null
}

export async function placeOutput(
  access: Access,
  { issue, tracker, live: latest }: PublishTarget,
  request: PreviewRequest,
  markdown: string,
): Promise<OutputPlacement> {
  if (request.destination && !tracker)
    throw new AppError(
      'invalid',
      `${issue.key} is not synced from a tracker, so it has no ${request.destination} there.`,
    )
  if (request.destination === 'description' && tracker && !keepsMarkers(tracker))
    throw new AppError(
      'invalid',
      `${tracker.label} would rewrite the rest of the description, so Cairn publishes there only as a comment.`,
    )
  const isOnlyInCopy = tracker && latest?.destination === 'copy'
  const live = isOnlyInCopy ? await findLeftInTracker(issue, request.kind) : latest
  const target = { issue, tracker, live }
  const last = live?.destination
  const destination = tracker ? (request.destination ?? last ?? 'comment') : 'copy'
  const placed =
    tracker && destination === 'comment'
      ? await inComment(access, { ...target, tracker }, request, markdown)
      : inDescription(target, request, markdown)
  const { noun } = OUTPUT_NAMES[request.kind]
  const isElsewhere = tracker && last && last !== destination
  const obstacle = isElsewhere
    ? ({
        code: 'conflict',
        message: `The ${noun} is published in the ${last} already. Revert that first, to move it.`,
      } as const)
    : sizeObstacle(placed.body, destination, tracker)
  return { ...placed, destination, tracker, obstacle, existing: live }
}

export function sizeObstacle(
  text: string,
  destination: Destination,
  tracker: StoredTracker | null,
): Failure | null {
  if (!tracker) {
    const isOver = Buffer.byteLength(text) > LIMITS.bodyBytes
    const message = `A description is at most ${sizeLimit('bodyBytes')}, and publishing would take it past that.`
    return isOver ? { code: 'too-large', message } : null
  }
  const sent = asSent(tracker, text)
  const length = tracker.api.lengthOf?.(sent) ?? [...sent].length
  const limit = tracker.api.maxTextLength
  if (length <= limit) return null
  const remedy =
    destination === 'comment' ? 'Leave some hits out.' : 'Publish it as a comment instead.'
  const message = `The ${destination} would have ${length.toLocaleString('en')} characters, and ${tracker.label} takes ${limit.toLocaleString('en')}. ${remedy}`
  return { code: 'too-large', message }
}

type Placed = Omit<OutputPlacement, 'destination' | 'tracker' | 'obstacle' | 'existing'>

function inDescription(
  { issue, tracker, live }: PublishTarget,
  { kind, notes }: PreviewRequest,
  markdown: string,
): Placed {
  return {
    ...spliceOutput(issue.body, kind, markdown, notes, live?.text),
    url: tracker && issue.url,
    seenHash: issue.trackerHash,
    isOverwriting: tracker !== null && losesAnEdit(issue.body, kind, markdown, live?.text),
  }
}

/** Whether someone has changed Cairn's section, in a way that replacing it would undo. */
function losesAnEdit(body: string, kind: OutputKind, markdown: string, written?: string): boolean {
  const { body: after, splice } = spliceOutput(body, kind, markdown, 'keep', written)
  if (splice.replaced === '' || isSameText(after, body)) return false
  // An unknown report is find-related's, and is there to be replaced.
  if (written === undefined && kind === 'related') return false
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim())
  const accounted = new Set(linesOf(`${written ?? ''}\n${after}`))
  const hasAddition = linesOf(withoutMarkers(splice.replaced)).some((line) => !accounted.has(line))
  return hasAddition || !holdsText(body, written ?? '')
}

/**
 * The splice to record. When a write's answer was lost, Cairn's copy may hold the text already;
 * reverting must then go back to the last publication, and not to that same text.
 */
export function revertibleSplice(
  { splice, destination, existing: live }: OutputPlacement,
  { kind, markdown }: { kind: OutputKind; markdown: string },
): Splice {
  if (splice.before !== splice.after || live?.text === markdown) return splice
  if (destination === 'comment') {
    const before = live?.splice.after ?? ''
    return { ...splice, before, replaced: before }
  }
  const sections = findSections(splice.after).filter((section) => section.kind === kind)
  const before = live
    ? spliceOutput(splice.after, kind, live.text, 'keep', markdown).body
    : withoutSections(splice.after, sections)
  return { ...spliceOutput(before, kind, markdown, 'keep', live?.text).splice, after: splice.after }
}

async function inComment(
  { project }: Access,
  { issue, tracker, live }: PublishTarget & { tracker: StoredTracker },
  { kind }: PreviewRequest,
  markdown: string,
): Promise<Placed> {
  const seen = await db().ownComment.findUnique({
    where: { issueId_kind: { issueId: issue.id, kind } },
  })
  const firstLine = tracker.api.marking.firstLine?.({ projectKey: project.key, kind })
  const text =
    markdown && spliceOutput(firstLine ? `${firstLine}\n` : '', kind, markdown, 'drop').body
  const found = seen?.text ?? ''
  const isThere = isWritten(tracker, { found, text, last: live?.splice.after ?? '' })
  const before = isThere && !isSameText(found, text) ? text : found
  const after = isThere ? before : text
  const written = live?.splice.after ?? after
  return {
    body: after,
    splice: { before, after, inserted: after, replaced: before, notes: '', notesChoice: 'drop' },
    hasProse: false,
    url: seen?.url ?? null,
    seenHash: seen?.hash ?? hashOf(''),
    isOverwriting: seen !== null && after !== before && !isSameText(before, written),
  }
}
