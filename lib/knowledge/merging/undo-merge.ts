import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { MergeRow } from '@/lib/db/rows'
import { contentAt } from '@/lib/knowledge/entries/find-entry'
import { provenanceAfterUndo } from '@/lib/knowledge/entries/provenance-snapshot'
import { ACTIVE, appendToLedger, reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { insertProposal } from '@/lib/knowledge/proposals/write-proposals'
import { archiveIfFallen, fellAt } from '@/lib/knowledge/trust/archive-fallen'
import { clampConfidence } from '@/lib/model/confidence'
import { changedFields, withFieldsOf } from '@/lib/model/entry'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { mergeRecordSchema } from './merge-record'
import { dropTakenAnchors } from './share-anchors'
import { sharePins } from './share-pins'

export interface Undone {
  restoredKeys: string[]
  /** The survivor, if it has its own text back but is archived. */
  archivedKey: string | null
  /** The proposal that holds the edits made since the merge, if there were any. */
  proposalKey: string | null
}

/** Brings back every original as a new revision. Feedback given since stays with the survivor. */
export function undoMerge(access: Access<'entry.write'>, mergeId: string): Promise<Undone> {
  return writeProject(access, (write) => takeApart(write, mergeId))
}

export async function takeApart(write: Write, mergeId: string): Promise<Undone> {
  const merge = await db().merge.findFirst({
    where: { id: mergeId, projectId: write.projectId },
    include: { survivor: true },
  })
  if (!merge) throw new AppError('not-found', 'There is no such merge.')
  if (merge.undoneAt) throw new AppError('conflict', 'That merge has already been undone.')
  const current = toEntry(merge.survivor)
  await requireNewest(merge, current)

  const record = mergeRecordSchema.parse(merge.record)
  const cause = { action: 'unmerged', reason: '', mergeId } as const
  const original = await contentAt(current, merge.mergedIn - 1)
  const provenance = provenanceAfterUndo(current, record.survivorBefore, record.doubtsLeft)
  const others = await mergedAway(merge)
  const [fingerprint, ...otherPins] = sharePins(current, [
    { ...original, ...provenance },
    ...others,
  ])
  const lifecycle = fellAt(current, merge.createdAt) && ACTIVE
  let survivor = await reviseEntry(
    write,
    current,
    { ...original, ...provenance, ...lifecycle, fingerprint },
    cause,
  )
  survivor = await appendToLedger(write, survivor, {
    event: 'unmerged',
    after: clampConfidence(survivor.confidence - record.confidenceAdded),
    usesAdded: -record.usesAdded,
  })
  await db().artifact.updateMany({
    where: { entryId: survivor.id, addedIn: merge.mergedIn, ...CURRENT },
    data: { removedIn: survivor.version },
  })

  await dropTakenAnchors(survivor, record.anchorsTaken)

  for (const [at, other] of others.entries())
    await reviseEntry(write, other, { ...ACTIVE, fingerprint: otherPins[at] }, cause)
  await db().merge.update({
    where: { id: mergeId },
    data: { undoneAt: write.now, undoneIn: survivor.version },
  })
  const otherKeys = others.map(({ key }) => key)
  write.emit({ type: 'entry.unmerged', entry: survivor, others })

  // Going back to where it stood before the merge is no fall.
  const ownConfidence = await confidenceBefore(merge)
  survivor = await archiveIfFallen(write, survivor, Math.min(ownConfidence, current.confidence))

  const edits = changedFields(await contentAt(current, merge.mergedIn), current).filter(
    (field) => !current.derived.includes(field),
  )
  const proposal =
    edits.length > 0
      ? await insertProposal(write, {
          action: 'update',
          origin: 'undo',
          mergeId,
          targets: [survivor],
          draft: { content: withFieldsOf(current, edits, original) },
          evidence: {
            text: `${survivor.key} was edited after it was merged with ${otherKeys.join(', ')}. The merge was undone; these are the fields that were edited.`,
          },
        })
      : null
  const isActive = survivor.status === 'active'
  return {
    restoredKeys: isActive ? [survivor.key, ...otherKeys] : otherKeys,
    archivedKey: isActive ? null : survivor.key,
    proposalKey: proposal?.key ?? null,
  }
}

async function mergedAway({ id: mergeId, survivorId }: MergeRow): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { status: 'merged', successorId: survivorId, revisions: { some: { mergeId } } },
    orderBy: { number: 'asc' },
  })
  return rows.map(toEntry)
}

async function confidenceBefore({ survivorId, createdAt }: MergeRow): Promise<number> {
  const { before } = await db().confidenceEvent.findFirstOrThrow({
    where: { entryId: survivorId, event: 'merged', createdAt },
    orderBy: { position: 'desc' },
  })
  return before!
}

async function requireNewest(merge: MergeRow, survivor: Entry): Promise<void> {
  const later = await db().revision.findFirst({
    where: { entryId: survivor.id, version: { gt: merge.mergedIn }, merge: { undoneAt: null } },
    orderBy: { version: 'desc' },
  })
  if (later)
    throw new AppError(
      'conflict',
      `${survivor.key} was merged again afterwards. Undo that merge first.`,
    )
}
