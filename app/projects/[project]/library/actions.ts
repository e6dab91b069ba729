'use server'

import {
  addAnchorSchema,
  moveAnchorSchema,
  seenAnchorSchema,
} from '@/lib/knowledge/anchors/anchor-schemas'
import { artifactIdSchema, putArtifactSchema } from '@/lib/knowledge/artifacts/artifact-schemas'
import {
  putArtifact,
  removeArtifact,
  restoreArtifact,
} from '@/lib/knowledge/artifacts/write-artifacts'
import { moveEntrySchema } from '@/lib/knowledge/collections/collection-schemas'
import { moveEntry } from '@/lib/knowledge/collections/manage-collections'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import {
  archiveEntriesSchema,
  entryTargetSchema,
  newEntrySchema,
  restoreEntriesSchema,
  revertEntrySchema,
  updateEntrySchema,
} from '@/lib/knowledge/entries/entry-schemas'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { createEntry } from '@/lib/knowledge/library/create-entry'
import {
  addAnchor,
  moveAnchor,
  removeAnchor,
  restoreAnchor,
} from '@/lib/knowledge/library/edit-anchors'
import { restoreEntries } from '@/lib/knowledge/library/restore-entries'
import { revertEntry } from '@/lib/knowledge/library/revert-entry'
import { updateEntry } from '@/lib/knowledge/library/update-entry'
import { mergeEntries } from '@/lib/knowledge/merging/merge-entries'
import { mergeSchema, undoMergeSchema } from '@/lib/knowledge/merging/merge-schemas'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { addPin, removePin } from '@/lib/knowledge/trust/edit-pins'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { setConfidence } from '@/lib/knowledge/trust/set-confidence'
import {
  addPinSchema,
  observedSchema,
  removePinSchema,
  setConfidenceSchema,
  verifySchema,
} from '@/lib/knowledge/trust/trust-schemas'
import { pinFiles } from '@/lib/knowledge/trust/verify-entry'
import { projectAction } from '@/lib/web/actions'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'

export const createEntryAction = projectAction(
  'entry.write',
  newEntrySchema,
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

export const purgeEntryAction = projectAction('entry.purge', entryTargetSchema, purgeEntry)

export const mergeAction = projectAction('entry.write', mergeSchema, async (access, input) => {
  const { mergeId, survivor } = await mergeEntries(access, input)
  return { mergeId, key: survivor.key }
})

export const undoMergeAction = projectAction(
  'entry.write',
  undoMergeSchema,
  (access, { mergeId }) => undoMerge(access, mergeId),
)

export const moveEntryAction = projectAction('entry.write', moveEntrySchema, moveEntry)

export const setConfidenceAction = projectAction('entry.write', setConfidenceSchema, setConfidence)

export const pinFilesAction = projectAction('entry.verify', verifySchema, async (access, input) =>
  asTarget(await pinFiles(access, input)),
)

export const addPinAction = projectAction('entry.verify', addPinSchema, async (access, input) =>
  asTarget(await addPin(access, input)),
)

export const removePinAction = projectAction(
  'entry.verify',
  removePinSchema,
  async (access, input) => asTarget(await removePin(access, input)),
)

export const addAnchorAction = projectAction('entry.write', addAnchorSchema, addAnchor)

export const moveAnchorAction = projectAction('entry.write', moveAnchorSchema, moveAnchor)

export const removeAnchorAction = projectAction('entry.write', seenAnchorSchema, removeAnchor)

export const restoreAnchorAction = projectAction('entry.write', seenAnchorSchema, restoreAnchor)

export const reportObservedAction = projectAction(
  'entry.propose',
  observedSchema,
  async (access, input) => asTarget(await reportObserved(access, input)),
)

export const putArtifactAction = projectAction(
  'entry.write',
  putArtifactSchema,
  async (access, { content, ...artifact }) =>
    putArtifact(access, {
      ...artifact,
      bytes: new Uint8Array(await new Blob([content]).arrayBuffer()),
    }),
)

export const removeArtifactAction = projectAction(
  'entry.write',
  artifactIdSchema,
  (access, { id }) => removeArtifact(access, id),
)

export const restoreArtifactAction = projectAction(
  'entry.write',
  artifactIdSchema,
  (access, { id }) => restoreArtifact(access, id),
)
