import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { changedFields, pickContent } from './entry-model'
import type { RevertEntryInput } from './entry-schemas'
import { requireEntry, requireVersion, type Entry } from './stored-entry'
import { reviseEntry, type Snapshot } from './write-entries'

/** Brings back an earlier revision's text as a new revision. The entry's status stays. */
export function revertEntry(
  access: Access<'entry.write'>,
  { key, baseVersion, toVersion }: RevertEntryInput,
): Promise<Entry> {
  return writeProject(access, async (write) => {
    const entry = await requireEntry(write.projectId, key)
    const revision = await db().revision.findUnique({
      where: { entryId_version: { entryId: entry.id, version: toVersion } },
    })
    if (!revision) throw new AppError('not-found', `${entry.key} has no revision ${toVersion}.`)
    const content = pickContent(revision.snapshot as unknown as Snapshot)
    if (changedFields(entry, content).length === 0) return entry
    requireVersion(entry, baseVersion)
    await recordActivity(write, 'entry.edited', entry.key, content.title)
    const reason = `Back to revision ${toVersion}`
    return reviseEntry(write, entry, content, { action: 'reverted', reason })
  })
}
