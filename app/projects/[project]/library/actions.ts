'use server'

import { archiveEntries } from '@/lib/entries/archive-entries'
import { createEntry } from '@/lib/entries/create-entry'
import {
  archiveEntriesSchema,
  entryContentSchema,
  restoreEntriesSchema,
  revertEntrySchema,
  updateEntrySchema,
} from '@/lib/entries/entry-schemas'
import { restoreEntries } from '@/lib/entries/restore-entries'
import { revertEntry } from '@/lib/entries/revert-entry'
import { asTarget } from '@/lib/entries/stored-entry'
import { updateEntry } from '@/lib/entries/update-entry'
import { projectAction } from '@/lib/web/actions'

export const createEntryAction = projectAction(
  'entry.write',
  entryContentSchema,
  async (access, content) => asTarget(await createEntry(access, content)),
)

export const updateEntryAction = projectAction(
  'entry.write',
  updateEntrySchema,
  async (access, input) => asTarget(await updateEntry(access, input)),
)

export const revertEntryAction = projectAction(
  'entry.write',
  revertEntrySchema,
  async (access, input) => asTarget(await revertEntry(access, input)),
)

export const archiveEntriesAction = projectAction(
  'entry.write',
  archiveEntriesSchema,
  async (access, input) => (await archiveEntries(access, input)).map(asTarget),
)

export const restoreEntriesAction = projectAction(
  'entry.write',
  restoreEntriesSchema,
  async (access, input) => (await restoreEntries(access, input)).map(asTarget),
)
