import type { Access } from '@/lib/access/authorize'
import { checkIfFull, makeRoom } from '@/lib/collections/admission'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { Entry } from './stored-entry'
import { insertEntries, type NewEntry } from './write-entries'

export async function createEntry(access: Access<'entry.write'>, draft: NewEntry): Promise<Entry> {
  await checkIfFull(access, draft.collectionId)
  return writeProject(access, async (write) => {
    await makeRoom(write, draft)
    const entry = (await insertEntries(write, [draft], { action: 'created', reason: '' }))[0]!
    await recordActivity(write, 'entry.created', entry.key, entry.title)
    return entry
  })
}
