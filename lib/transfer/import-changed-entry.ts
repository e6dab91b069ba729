import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import {
  changedFields,
  pickContent,
  withFieldsOf,
  type EntryContent,
} from '@/lib/entries/entry-model'
import { contentAt, toEntry, type Entry } from '@/lib/entries/stored-entry'
import { reviseEntry } from '@/lib/entries/write-entries'
import { formatLabel } from '@/lib/formats/layouts'
import type { Write } from '@/lib/projects/write-project'
import { recordDecision } from '@/lib/review/decide'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/review/stored-proposal'
import {
  findRefusals,
  insertProposal,
  proposalHash,
  type NewProposal,
} from '@/lib/review/write-proposals'
import { archiveOf, type Completed } from './entry-arrivals'
import { proposeNewEntry } from './import-new-entries'
import { rememberChange, type ImportRun, type KnownMatch } from './import-run'
import type { Outcome } from './import-summary'

type Changed = KnownMatch<Completed>

/** Follows a changed source. Where people have curated the entry, it proposes. Trust is never overwritten. */
export async function importChangedEntry(
  run: ImportRun,
  match: Changed,
  write: Write | null,
): Promise<Outcome> {
  const { known, value, marks, place } = match
  const row = known.targetId && (await db().entry.findUnique({ where: { id: known.targetId } }))
  if (!row) return renewProposal(run, match, write)
  const entry = toEntry(row)

  const hasNewText =
    known.marks.content !== marks.content && changedFields(entry, value.content).length > 0
  const isNewlyArchived = known.marks.archived !== marks.archived && value.archived !== undefined
  if (entry.status !== 'active' && hasNewText) {
    run.warn(
      place,
      `${entry.key} changed in its source, but it is ${entry.status} in Cairn, and stays so.`,
    )
    return 'skipped'
  }
  const hasNewProvenance = hashOf({ ...entry, ...newProvenanceOf(match) }) !== hashOf(entry)
  if (entry.status !== 'active' || !(hasNewText || isNewlyArchived || hasNewProvenance)) {
    if (write) await rememberChange(write, match)
    return 'unchanged'
  }

  const wasEdited = hashOf(pickContent(entry)) !== known.marks.content
  if (run.isForReview || (wasEdited && (hasNewText || isNewlyArchived)))
    return proposeChange(run, match, entry, isNewlyArchived, write)
  if (write) {
    const changes = {
      ...(hasNewText && { ...value.content, derived: value.derived }),
      ...newProvenanceOf(match),
      ...(isNewlyArchived && archiveOf(value, write)),
    }
    await reviseEntry(write, entry, changes, {
      action: wasEdited ? 'edited' : 'imported',
      reason: `Changed in ${formatLabel(match.format)}`,
    })
    await rememberChange(write, match)
  }
  return 'updated'
}

/** Verifying in Cairn moves the fingerprint on, which an unchanged source must not move back. */
function newProvenanceOf({ known, marks, value }: Changed): Partial<Completed['provenance']> {
  return known.marks.provenance === marks.provenance ? {} : value.provenance
}

/** Only the fields that the source has changed, so that approving keeps people's other edits. */
async function withSourceChanges(entry: Entry, source: EntryContent): Promise<EntryContent> {
  const lastImport = await db().revision.findFirst({
    where: { entryId: entry.id, action: 'imported' },
    orderBy: { version: 'desc' },
  })
  const base = await contentAt(entry, lastImport?.version ?? 1)
  return withFieldsOf(source, changedFields(base, source), entry)
}

async function proposeChange(
  run: ImportRun,
  match: Changed,
  entry: Entry,
  isArchive: boolean,
  write: Write | null,
): Promise<Outcome> {
  const { value, place, format } = match
  const proposal: NewProposal = {
    action: isArchive ? 'archive' : 'update',
    origin: 'import',
    targets: [entry],
    draft: isArchive
      ? {}
      : { content: await withSourceChanges(entry, value.content), source: newProvenanceOf(match) },
    evidence: { text: `${isArchive ? 'Archived' : 'Changed'} in ${formatLabel(format)}`, place },
  }
  const hash = proposalHash(proposal)
  const refusal = (await findRefusals(run.projectId, [hash])).get(hash)
  if (refusal) {
    run.warn(place, `The change to ${entry.key} was not proposed again. ${refusal}`)
    return 'skipped'
  }
  if (!run.isForReview)
    run.warn(
      place,
      `${entry.key} changed both in its source and in Cairn, so the change waits in Review.`,
    )
  if (write) await replaceWaiting(write, match, await insertProposal(write, proposal))
  return 'updated'
}

/** A record that is still waiting for its first review is proposed again as it now is. */
async function renewProposal(
  run: ImportRun,
  match: Changed,
  write: Write | null,
): Promise<Outcome> {
  const waiting = await waitingProposalOf(match)
  if (!waiting) {
    run.warn(
      match.place,
      `“${match.value.content.title}” changed in its source, but a reviewer merged it into another entry.`,
    )
    return 'skipped'
  }
  if (write)
    await replaceWaiting(write, match, await proposeNewEntry(write, match, waiting.collectionId))
  return 'updated'
}

async function replaceWaiting(write: Write, match: Changed, proposal: Proposal): Promise<void> {
  const earlier = await waitingProposalOf(match)
  if (earlier)
    await recordDecision(write, earlier, {
      status: 'withdrawn',
      replacedById: proposal.id,
      reason: `The source changed again; see ${proposal.key}`,
    })
  await rememberChange(write, match, proposal.id)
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
