import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { recordActivity, writeProject, type Write } from '@/lib/projects/write-project'
import { scrubPublications } from '@/lib/reports/scrub-publications'
import { contentHash } from './content-hash'
import type { EntryTarget } from './entry-schemas'
import { requireEntry, requireVersion, toEntry, type Entry } from './stored-entry'
import type { Snapshot } from './write-entries'

/** Deletes an entry for good, with those merged into it and every copy of its text. */
export function purgeEntry(
  access: Access<'entry.purge'>,
  { key, baseVersion }: EntryTarget,
): Promise<void> {
  return writeProject(access, async (write) => {
    const entry = await requireEntry(write.projectId, key)
    requireVersion(entry, baseVersion)
    if (entry.status === 'merged') {
      throw new AppError(
        'conflict',
        `${entry.key} is merged into another entry. Purge that one, or undo the merge first.`,
      )
    }
    await purge(write, entry)
  })
}

async function purge(write: Write, entry: Entry): Promise<void> {
  const { projectId, change } = write
  const mergedIn = await db().entry.findMany({ where: { successorId: entry.id, status: 'merged' } })
  for (const row of mergedIn) await purge(write, toEntry(row))

  const revisions = await db().revision.findMany({ where: { entryId: entry.id } })
  const snapshots = revisions.map(({ snapshot }) => snapshot as unknown as Snapshot)
  await scrubPublications(write, entry.id, unique(snapshots.map(({ title }) => title)))
  await scrubUndoneMerges(entry, unique(revisions.flatMap(({ mergeId }) => mergeId ?? [])))

  const itsProposals = {
    projectId,
    OR: [{ entryId: entry.id }, { targets: { some: { entryId: entry.id } } }],
  }
  const proposals = await db().proposal.findMany({ where: itsProposals, select: { number: true } })
  const subjects = [entry.key, ...proposals.map(({ number }) => `P${number}`)]
  await db().activity.updateMany({
    where: { projectId, subject: { in: subjects } },
    data: { detail: '' },
  })
  // The source's record stays, without its text, so that importing it again brings nothing back.
  await db().sourceRecord.updateMany({
    where: { OR: [{ entryId: entry.id }, { proposal: { ...itsProposals, action: 'create' } }] },
    data: { original: {} },
  })
  await db().proposal.deleteMany({ where: itsProposals })
  await db().entry.delete({ where: { id: entry.id } })

  await db().tombstone.create({
    data: { id: entry.id, projectId, changedAt: change, entryNumber: entry.number },
  })
  await db().refusal.createMany({
    data: unique(snapshots.map(contentHash)).map((hash) => ({
      projectId,
      hash,
      reason: `It was purged, as ${entry.key}.`,
    })),
  })
  await recordActivity(write, 'entry.purged', entry.key)
}

/** An entry that this one was once merged into still has the merged text in its history. */
async function scrubUndoneMerges(entry: Entry, mergeIds: string[]): Promise<void> {
  const merges = await db().merge.findMany({
    where: { id: { in: mergeIds }, survivorId: { not: entry.id }, undoneAt: { not: null } },
  })
  for (const { id, survivorId: entryId, mergedIn, undoneIn } of merges) {
    const { snapshot } = await db().revision.findUniqueOrThrow({
      where: { entryId_version: { entryId, version: mergedIn - 1 } },
    })
    const whileMerged = { gte: mergedIn, lt: undoneIn! }
    await db().revision.updateMany({
      where: { entryId, version: whileMerged },
      data: {
        snapshot: asJson(snapshot as object),
        reason: `Its text was purged with ${entry.key}`,
      },
    })
    await db().artifact.deleteMany({ where: { entryId, addedIn: mergedIn } })
    await db().proposal.deleteMany({
      where: { projectId: entry.projectId, mergeId: id, status: { not: 'approved' } },
    })
  }
}
