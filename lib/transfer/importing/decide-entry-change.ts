import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { fieldMark } from '@/lib/formats/entry-state'
import type { ArtifactFile } from '@/lib/formats/format'
import { formatLabel } from '@/lib/formats/formats'
import type { EntryChanges } from '@/lib/knowledge/entries/write-entries'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import {
  findRefusals,
  proposalHash,
  type NewProposal,
} from '@/lib/knowledge/proposals/write-proposals'
import type { RevisionAction } from '@/lib/model/stored-entry'
import type { WholeEntry } from '../outgoing-entries'
import { findCorrections } from './correct-entry'
import type { ImportContext } from './import-context'
import type { Result } from './import-summary'
import { needsReview, type CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'
import { isReadAnew } from './read-anew'
import { differsOnlyInRedactions, findRedactionChanges } from './redaction-changes'
import { findSourceChanges, hasLostContext, wasCurated, type SourceChanges } from './source-changes'
import { comesBack, isVouchedFor, serviceChanges } from './standing-changes'

type Changed = KnownMatch<CompletedEntry>

const ARCHIVED = fieldMark('isArchived')

export type EntryDecision = { result: Result } & (
  | { action: 'none' }
  /** The entry stays as it is, and the record's change is not news again. */
  | { action: 'remember' }
  | {
      action: 'revise'
      entry: Entry
      changes: EntryChanges
      artifacts: ArtifactFile[]
      isNewlyArchived?: boolean
      /** What is left for a reviewer to decide, once the entry is revised. */
      proposal?: NewProposal
      cause: { action: RevisionAction; reason: string }
    }
  | { action: 'propose'; proposal: NewProposal; waiting: Proposal | null }
  /** A record that still waits for its first review is proposed again as it now is. */
  | { action: 'propose-anew'; waiting: Proposal }
  /** A decision that waited in Review has since been accepted or retired in its source. */
  | { action: 'settle'; waiting: Proposal }
)

/** Follows a changed source. Where people have curated the entry, it proposes. */
export async function decideEntryChange(
  context: ImportContext,
  match: Changed,
  whole: WholeEntry | undefined,
): Promise<EntryDecision> {
  const { place, format } = match
  const waiting = await waitingProposalOf(match)
  if (!whole) return decideWithoutEntry(context, match, waiting)
  const { entry } = whole
  if (isReadAnew(match) && !waiting) return decideCorrection(context, match, entry)
  if (differsOnlyInRedactions(whole, match)) return decideRedactions(whole, match)
  const isBack = await comesBack(entry, match)
  const isActive = entry.status === 'active' || isBack
  const changes = await findSourceChanges(whole, match, waiting)
  const { content, derived, artifacts, facts, hasNewText, isNewlyArchived, wasEdited } = changes

  if (!isActive && hasNewText) {
    context.warn(
      place,
      `${entry.key} changed in its source, but it is ${entry.status} in Cairn, and stays so.`,
    )
    return { result: 'skipped', action: 'none' }
  }
  const isCurated = hasNewText || isNewlyArchived
  const standing = {
    ...serviceChanges(context, entry, match, isBack),
    ...(format === 'adr' &&
      !match.known.marks.createdAt &&
      match.value.createdAt && { createdAt: match.value.createdAt }),
  }
  if (!isActive || !(isCurated || Object.keys({ ...facts, ...standing }).length > 0))
    return { result: 'unchanged', action: hasLostContext(match) ? 'none' : 'remember' }
  if (isCurated && (wasEdited || needsReview(context, match))) {
    const decision = await decideProposal(context, match, entry, changes, waiting)
    if (!isBack || decision.action !== 'propose') return decision
    const { result, proposal } = decision
    const cause = {
      action: 'imported',
      reason: `It holds again in ${formatLabel(format)}`,
    } as const
    return { result, action: 'revise', entry, changes: standing, artifacts: [], proposal, cause }
  }
  return {
    result: 'updated',
    action: 'revise',
    entry,
    changes: { ...content, derived, ...facts, ...standing },
    artifacts,
    isNewlyArchived,
    cause: {
      action: wasEdited ? 'edited' : 'imported',
      reason: `Changed in ${formatLabel(format)}`,
    },
  }
}

/** The file is as it was, so nothing in it competes with people's edits, and those all stay. */
async function decideCorrection(
  context: ImportContext,
  match: Changed,
  entry: Entry,
): Promise<EntryDecision> {
  const { place, format, value } = match
  const isBack = await comesBack(entry, match)
  const isActive = entry.status === 'active'
  const isVouched = await isVouchedFor(entry)
  const isRetired =
    isActive &&
    value.archived !== undefined &&
    match.known.marks[ARCHIVED] !== match.marks[ARCHIVED]
  const isWithheld = isBack || (!isVouched && !(await wasCurated(entry, match.known.marks)))
  const changes = {
    ...(entry.status !== 'merged' && findCorrections(entry, match)),
    ...((isActive || isBack) && serviceChanges(context, entry, match, isWithheld)),
  }
  if (!isRetired && Object.keys(changes).length === 0)
    return { result: 'unchanged', action: 'remember' }

  if (changes.doubts?.some(({ kind }) => kind === 'imported'))
    context.warn(
      place,
      `${entry.key} is withheld until someone verifies it. ${value.reviewReason ?? ''}`.trim(),
    )
  const evidence = { text: `Archived in ${formatLabel(format)}: ${value.archived?.reason}`, place }
  const isAsked = isRetired && isVouched
  return {
    result: isAsked ? 'proposed-change' : 'updated',
    action: 'revise',
    entry,
    changes,
    artifacts: [],
    isNewlyArchived: isRetired && !isVouched,
    proposal: isAsked
      ? { origin: 'import', action: 'archive', targets: [entry], draft: {}, evidence }
      : undefined,
    cause: { action: 'imported', reason: 'An earlier release misread its file' },
  }
}

function decideWithoutEntry(
  context: ImportContext,
  match: Changed,
  waiting: Proposal | null,
): EntryDecision {
  const { place, value, known, marks, format } = match
  const isSettled =
    (format === 'adr' && value.archived) || (known.marks.held && !needsReview(context, match))
  // An approval that was undone has left an entry already.
  if (waiting && isSettled && !waiting.entryId)
    return { result: 'updated', action: 'settle', waiting }
  const isSame = marks.content === known.marks.content && marks.createdAt === known.marks.createdAt
  if (isReadAnew(match) && (isSame || !waiting)) return { result: 'unchanged', action: 'remember' }
  if (waiting) return { result: 'proposed-change', action: 'propose-anew', waiting }
  context.warn(
    place,
    `“${value.content.title}” changed in its source, but a reviewer merged it into another entry.`,
  )
  return { result: 'skipped', action: 'none' }
}

function decideRedactions(whole: WholeEntry, match: Changed): EntryDecision {
  const { entry } = whole
  const mended = entry.status !== 'merged' && findRedactionChanges(whole, match)
  if (!mended) return { result: 'unchanged', action: 'remember' }
  const reason = 'Redacted as secrets are recognised today'
  return {
    result: 'updated',
    action: 'revise',
    entry,
    ...mended,
    cause: { action: 'imported', reason },
  }
}

async function decideProposal(
  context: ImportContext,
  match: Changed,
  entry: Entry,
  changes: SourceChanges,
  waiting: Proposal | null,
): Promise<EntryDecision> {
  const { place, format } = match
  const { content, derived, artifacts, facts, isNewlyArchived } = changes
  const draft = { content, source: { ...facts, derived } }
  const proposal: NewProposal = {
    origin: 'import',
    targets: [entry],
    ...(isNewlyArchived
      ? { action: 'archive', draft: {} }
      : { action: 'update', draft, artifacts }),
    evidence: {
      text: `${isNewlyArchived ? 'Archived' : 'Changed'} in ${formatLabel(format)}`,
      place,
    },
  }
  const hash = proposalHash(proposal)
  const refusal = (await findRefusals(context.projectId, [hash])).get(hash)
  if (refusal) {
    context.warn(place, `The change to ${entry.key} was not proposed again. ${refusal}`)
    return { result: 'skipped', action: 'remember' }
  }
  if (!needsReview(context, match))
    context.warn(
      place,
      `${entry.key} changed both in its source and in Cairn, so the change waits in Review.`,
    )
  return { result: 'proposed-change', action: 'propose', proposal, waiting }
}

async function waitingProposalOf({ known }: Changed): Promise<Proposal | null> {
  const row =
    known.proposalId &&
    (await db().proposal.findFirst({
      where: { id: known.proposalId, status: 'waiting' },
      include: WITH_TARGETS,
    }))
  return row ? toProposal(row) : null
}
