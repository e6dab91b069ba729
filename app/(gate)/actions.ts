'use server'

import { headers } from 'next/headers'
import { z } from 'zod'
import {
  changeNameSchema,
  changePasswordSchema,
  choosePasswordSchema,
  destinationSchema,
  firstAdminSchema,
  personChangeSchema,
  personSchema,
  signInSchema,
} from '@/lib/accounts/account-schemas'
import { createFirstAdmin } from '@/lib/accounts/create-account'
import { changePassword, createPasswordLink, redeemPasswordLink } from '@/lib/accounts/passwords'
import { changeName, changePerson } from '@/lib/accounts/people'
import { checkSetupCode } from '@/lib/accounts/setup-code'
import { beginSignOn } from '@/lib/accounts/sign-on'
import { createProject } from '@/lib/projects/create-project'
import { newProjectSchema, repositorySchema } from '@/lib/projects/project-schemas'
import { adminAction, publicAction, userAction } from '@/lib/web/actions'
import { endSession, startSession } from '@/lib/web/session'
import { dismissFailedJob, retryFailedJob } from '@/lib/workflows/background/failed-jobs'
import { deleteProject } from '@/lib/workflows/delete-project'
import { startFromRepository } from '@/lib/workflows/repository/start-from-repository'
import { loadSample } from '@/lib/workflows/sample/load-sample'

export const setUpAction = publicAction(firstAdminSchema, async ({ code, ...account }) => {
  checkSetupCode(code, await headers())
  await createFirstAdmin(account)
  await startSession(account)
})

export const signInAction = publicAction(signInSchema, startSession)

export const signOutAction = publicAction(z.void(), endSession)

export const signOnAction = publicAction(
  z.object({ destination: destinationSchema }),
  async ({ destination }) => beginSignOn(destination, await headers()),
)

export const choosePasswordAction = publicAction(
  choosePasswordSchema,
  async ({ token, password }) =>
    startSession({ email: await redeemPasswordLink(token, password), password }),
)

export const changeNameAction = userAction(changeNameSchema, changeName)

export const changePasswordAction = userAction(changePasswordSchema, async (user, input) => {
  await changePassword(user, input)
  await startSession({ email: user.email, password: input.password })
})

export const createPasswordLinkAction = adminAction(personSchema, (admin, { email }) =>
  createPasswordLink(admin, email),
)

export const changePersonAction = adminAction(personChangeSchema, changePerson)

export const createProjectAction = adminAction(
  newProjectSchema.extend({ repository: repositorySchema.shape.location.optional() }),
  async (admin, { repository, ...project }) => {
    await (repository
      ? startFromRepository(admin, project, repository)
      : createProject(admin, project))
    return project.key
  },
)

export const deleteProjectAction = adminAction(
  newProjectSchema.pick({ key: true }),
  (admin, { key }) => deleteProject(admin, key),
)

export const loadSampleAction = adminAction(z.void(), loadSample)

const jobSchema = z.object({ id: z.uuid() })

export const retryJobAction = adminAction(jobSchema, (admin, { id }) => retryFailedJob(admin, id))

export const dismissJobAction = adminAction(jobSchema, (admin, { id }) =>
  dismissFailedJob(admin, id),
)
