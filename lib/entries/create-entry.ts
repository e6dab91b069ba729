import type { Access } from '@/lib/access/authorize'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { Entry } from './stored-entry'
import { insertEntries, type NewEntry } from './write-entries'

export function createEntry(access: Access<'entry.write'>, draft: NewEntry): Promise<Entry> {
  return writeProject(access, async (write) => {
    const entry = (await insertEntries(write, [draft], { action: 'created', reason: '' }))[0]!
    await recordActivity(write, 'entry.created', entry.key, entry.title)
    return entry
  })
}
