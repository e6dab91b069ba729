'use server'

import { z } from 'zod'
import { addPersonSchema, changeRoleSchema, personSchema } from '@/lib/accounts/account-schemas'
import { addPerson, changeRole, removeMember } from '@/lib/accounts/members'
import { newTokenSchema, tokenIdSchema } from '@/lib/accounts/token-schemas'
import { createToken, revokeToken } from '@/lib/accounts/tokens'
import {
  connectTracker,
  disconnectTracker,
  requestTrackerSync,
  testTracker,
} from '@/lib/issues/trackers/connect-tracker'
import { trackerIdSchema, trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import {
  setWebhookSecret,
  webhookSecretSchema,
} from '@/lib/issues/trackers/webhooks/webhook-settings'
import {
  collectionSchema,
  deleteCollectionSchema,
} from '@/lib/knowledge/collections/collection-schemas'
import { deleteCollection, saveCollection } from '@/lib/knowledge/collections/manage-collections'
import { modelSchema } from '@/lib/language-model/model-schemas'
import { removeModel, setModel } from '@/lib/language-model/model-settings'
import { projectChangesSchema, repositorySchema } from '@/lib/projects/project-schemas'
import { updateProject } from '@/lib/projects/update-project'
import { projectAction } from '@/lib/web/actions'
import {
  connectRepository,
  disconnectRepository,
  requestSync,
} from '@/lib/workflows/repository/connect-repository'

export const updateProjectAction = projectAction(
  'settings.manage',
  projectChangesSchema.extend({ seen: projectChangesSchema.optional() }),
  (access, { seen, ...changes }) => updateProject(access, changes, seen),
)

export const addPersonAction = projectAction('member.manage', addPersonSchema, addPerson)

export const changeRoleAction = projectAction('member.manage', changeRoleSchema, changeRole)

export const removeMemberAction = projectAction(
  'member.manage',
  personSchema,
  (access, { email }) => removeMember(access, email),
)

/** The stamp of the connection that the page showed. */
const SEEN = { seen: z.string().max(100) }

export const connectRepositoryAction = projectAction(
  'repository.connect',
  repositorySchema.extend(SEEN),
  (access, { location, branch, seen }) => connectRepository(access, location, branch, seen),
)

export const disconnectRepositoryAction = projectAction(
  'repository.connect',
  z.object(SEEN),
  (access, { seen }) => disconnectRepository(access, seen),
)

export const syncRepositoryAction = projectAction('settings.manage', z.object({}), requestSync)

export const testTrackerAction = projectAction('tracker.connect', trackerSchema, testTracker)

export const connectTrackerAction = projectAction(
  'tracker.connect',
  trackerSchema.extend(SEEN),
  (access, { seen, ...input }) => connectTracker(access, input, seen),
)

export const disconnectTrackerAction = projectAction(
  'tracker.connect',
  trackerIdSchema.extend(SEEN),
  (access, { id, seen }) => disconnectTracker(access, id, seen),
)

export const setWebhookSecretAction = projectAction(
  'tracker.connect',
  webhookSecretSchema,
  setWebhookSecret,
)

export const syncTrackerAction = projectAction('issue.import', trackerIdSchema, (access, { id }) =>
  requestTrackerSync(access, id),
)

export const createTokenAction = projectAction('token.manage', newTokenSchema, createToken)

export const revokeTokenAction = projectAction('token.manage', tokenIdSchema, (access, { id }) =>
  revokeToken(access, id),
)

export const setModelAction = projectAction('model.configure', modelSchema, setModel)

export const removeModelAction = projectAction('model.configure', z.object({}), removeModel)

export const saveCollectionAction = projectAction(
  'settings.manage',
  collectionSchema,
  saveCollection,
)

export const deleteCollectionAction = projectAction(
  'settings.manage',
  deleteCollectionSchema,
  (access, { id }) => deleteCollection(access, id),
)
