import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { sum, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import type { Entry } from '@/lib/db/records/entry'
import { asJson } from '@/lib/db/rows'
import { requireRoom } from '@/lib/knowledge/artifacts/write-artifacts'
import { followText, type DerivedContent } from '@/lib/knowledge/entries/derive-again'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'
import { requireEntry, requireVersion } from '@/lib/knowledge/entries/find-entry'
import {
  snapshotProvenance,
  type ProvenanceSnapshot,
} from '@/lib/knowledge/entries/provenance-snapshot'
import {
  appendToLedger,
  reviseEntry,
  type EntryChanges,
} from '@/lib/knowledge/entries/write-entries'
import { archiveIfFallen } from '@/lib/knowledge/trust/archive-fallen'
import { fingerprintsOf } from '@/lib/knowledge/trust/fingerprints'
import { mergedConfidence } from '@/lib/model/confidence'
import type { Doubt } from '@/lib/model/doubt'
import type { EntryContent } from '@/lib/model/entry'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { MergeRecord } from './merge-record'
import type { MergeInput } from './merge-schemas'
import { uniteAnchors } from './share-anchors'
import { derivedInUnion } from './unite'

export interface Merged {
  mergeId: string
  survivor: Entry
}

/** Merges entries into the first of them, all at once or not at all. */
export function mergeEntries(access: Access<'entry.write'>, input: MergeInput): Promise<Merged> {
  return writeProject(access, (write) => applyMerge(access, write, input))
}

export async function applyMerge(
  access: Access,
  write: Write,
  { targets, content, confidence, reason }: MergeInput,
): Promise<Merged> {
  const entries = await requireMergeable(write.projectId, targets)
  const [first, ...others] = entries as [Entry, ...Entry[]]
  const otherKeys = others.map(({ key }) => key).join(', ')
  const united = { ...uniteProvenance(entries), doubts: uniteDoubts(entries) }
  const after = confidence ?? mergedConfidence(entries)
  const record: MergeRecord = {
    survivorBefore: snapshotProvenance(first),
    doubtsLeft: united.doubts,
    confidenceAdded: after - first.confidence,
    usesAdded: sum(others.map(({ timesApplied }) => timesApplied)),
    anchorsTaken: await uniteAnchors(first, others),
  }
  const { id: mergeId } = await db().merge.create({
    data: {
      projectId: write.projectId,
      survivorId: first.id,
      mergedIn: first.version + 1,
      record: asJson(record),
      createdAt: write.now,
    },
  })

  const why = (what: string): string => [what, reason].filter(Boolean).join('. ')
  let survivor = await reviseEntry(
    write,
    first,
    { ...withDerived(entries, content), ...united },
    { action: 'merged', reason: why(`With ${otherKeys}`), mergeId },
  )
  survivor = await appendToLedger(write, survivor, {
    event: 'merged',
    after,
    usesAdded: record.usesAdded,
    reason: why(`With ${otherKeys}`),
  })
  for (const other of others) {
    await reviseEntry(
      write,
      other,
      { status: 'merged', successorId: first.id },
      { action: 'merged', reason: why(`Into ${first.key}`), mergeId },
    )
  }
  await uniteArtifacts(access, survivor, others)
  write.emit({ type: 'entry.merged', entry: first, others })
  return { mergeId, survivor: await archiveIfFallen(write, survivor, first.confidence) }
}

/** Only active entries merge, so merging back into one that was merged away cannot form a cycle. */
export async function requireMergeable(
  projectId: string,
  targets: EntryTarget[],
): Promise<Entry[]> {
  const entries: Entry[] = []
  for (const { key, baseVersion } of targets) {
    const entry = await requireEntry(projectId, key)
    if (entries.some(({ id }) => id === entry.id))
      throw new AppError('invalid', `${entry.key} cannot be merged with itself.`)
    if (entry.status !== 'active')
      throw new AppError('conflict', `${entry.key} is ${entry.status}, so it cannot be merged.`)
    requireVersion(entry, baseVersion)
    entries.push(entry)
  }
  return entries
}

/** The merged text of these entries, as a change to the first. */
export function withDerived(entries: DerivedContent[], content: EntryContent): EntryChanges {
  const fields = derivedInUnion(entries, content)
  const followed = followText(entries[0]!, content)
  const keepsTitle = followed.title === content.title
  if (fields.length === 0 && keepsTitle) return content
  // The title is the one that was previewed, whichever text was chosen.
  const derived = followed.derived.filter((field) => field !== 'title' || keepsTitle)
  return { ...content, derived: unique([...fields, ...derived]) }
}

export function uniteProvenance(entries: Entry[]): Partial<ProvenanceSnapshot> {
  const valuesOf = (field: 'sourceIssue' | 'sourceTrack' | 'learnedFrom' | 'source'): string[] =>
    unique(entries.flatMap((entry) => entry[field] ?? []))
  return {
    // An output cites one issue. The others stay on the merged entries, which the survivor lists.
    sourceIssue: valuesOf('sourceIssue')[0] ?? null,
    sourceTrack: valuesOf('sourceTrack')[0] ?? null,
    learnedFrom: valuesOf('learnedFrom').join('; ') || null,
    source: valuesOf('source').join('; ') || null,
    fingerprint: unique(entries.flatMap(fingerprintsOf)).join('\n') || null,
  }
}

function uniteDoubts(entries: Entry[]): Doubt[] {
  return entries
    .filter(({ doubts }) => doubts.length > 0)
    .map(({ key, doubts }) => ({ kind: 'merged', entry: key, doubts }))
}

/** A different file under a path that is taken goes into a folder named after its entry. */
async function uniteArtifacts(access: Access, survivor: Entry, others: Entry[]): Promise<void> {
  const held = await db().artifact.findMany({ where: { entryId: survivor.id, ...CURRENT } })
  const ownCount = held.length
  const clashes = (a: string, b: string): boolean =>
    `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`)
  for (const other of others) {
    for (const { path, content, size } of await db().artifact.findMany({
      where: { entryId: other.id, ...CURRENT },
    })) {
      if (
        held.some(
          (artifact) => artifact.path === path && Buffer.compare(artifact.content, content) === 0,
        )
      )
        continue
      let freePath = path
      for (let copy = 1; held.some((artifact) => clashes(artifact.path, freePath)); copy += 1) {
        freePath = `${other.key}${copy > 1 ? `-${copy}` : ''}/${path}`
      }
      held.push(
        await db().artifact.create({
          data: { entryId: survivor.id, path: freePath, content, size, addedIn: survivor.version },
        }),
      )
    }
  }
  if (held.length > ownCount) requireRoom(access, held.length)
}
