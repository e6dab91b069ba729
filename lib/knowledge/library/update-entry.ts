import type { Access } from '@/lib/access/authorize'
import type { Entry } from '@/lib/db/records/entry'
import type { UpdateEntryInput } from '@/lib/knowledge/entries/entry-schemas'
import { requireEntry, requireUnmerged, requireVersion } from '@/lib/knowledge/entries/find-entry'
import { reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { changedFields } from '@/lib/model/entry'
import { writeProject } from '@/lib/projects/write-project'

export async function updateEntry(
  access: Access<'entry.write'>,
  { key, baseVersion, content, reason }: UpdateEntryInput,
): Promise<Entry> {
  const updated = await writeProject(access, async (write) => {
    const entry = requireUnmerged(await requireEntry(write.projectId, key))
    // Checked before the version, so that a save that is sent twice succeeds twice.
    if (changedFields(entry, content).length === 0) return entry
    requireVersion(entry, baseVersion)
    write.emit({ type: 'entry.edited', entry })
    return reviseEntry(write, entry, content, { action: 'edited', reason })
  })
  // The edit may have mended it, and its author looks for that at once.
  if (updated.drift.length > 0) await checkValidity(access, { id: updated.id })
  return updated
}
