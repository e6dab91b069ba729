'use server'

import { headers } from 'next/headers'
import { z } from 'zod'
import { firstAdminSchema, signInSchema } from '@/lib/access/account-schemas'
import { createFirstAdmin } from '@/lib/access/create-account'
import { checkSetupCode } from '@/lib/access/setup-code'
import { createProject } from '@/lib/projects/create-project'
import { newProjectSchema } from '@/lib/projects/project-schemas'
import { loadSample } from '@/lib/sample/load-sample'
import { adminAction, publicAction } from '@/lib/web/actions'
import { endSession, startSession } from '@/lib/web/session'

export const setUpAction = publicAction(firstAdminSchema, async ({ code, ...account }) => {
  checkSetupCode(code, await headers())
  await createFirstAdmin(account)
  await startSession(account)
})

export const signInAction = publicAction(signInSchema, startSession)

export const signOutAction = publicAction(z.void(), endSession)

export const createProjectAction = adminAction(
  newProjectSchema,
  async (admin, project) => (await createProject(admin, project)).key,
)

export const loadSampleAction = adminAction(z.void(), loadSample)
