import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { ArchiveEntriesInput } from './entry-schemas'
import { requireEntry, requireVersion, type Entry } from './stored-entry'
import { reviseEntry } from './write-entries'

/** Archives all of them or none. One that is already archived stays as it is. */
export function archiveEntries(
  access: Access<'entry.write'>,
  { targets, reason, supersededBy }: ArchiveEntriesInput,
): Promise<Entry[]> {
  return writeProject(access, async (write) => {
    const successor = supersededBy ? await requireSuccessor(write.projectId, supersededBy) : null
    const archived: Entry[] = []
    for (const { key, baseVersion } of targets) {
      const entry = await requireEntry(write.projectId, key)
      if (entry.status !== 'active') continue
      requireVersion(entry, baseVersion)
      if (entry.id === successor?.id) throw invalidSuccessor('An entry cannot supersede itself.')
      const changes = {
        status: 'archived',
        archiveReason: reason,
        archivedAt: write.now,
        successorId: successor?.id,
      } as const
      archived.push(await reviseEntry(write, entry, changes, { action: 'archived', reason }))
      await recordActivity(write, 'entry.archived', entry.key, entry.title)
    }
    return archived
  })
}

/** Only an active entry can supersede, and an active one has no successor, so no cycle can form. */
async function requireSuccessor(projectId: string, key: string): Promise<Entry> {
  const successor = await requireEntry(projectId, key)
  if (successor.status !== 'active')
    throw invalidSuccessor(`${successor.key} is not active, so it cannot supersede.`)
  return successor
}

function invalidSuccessor(message: string): AppError {
  return new AppError('invalid', message, { supersededBy: message })
}
