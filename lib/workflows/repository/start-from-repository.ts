import type { Admin } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { transaction } from '@/lib/db/client'
import { createProject } from '@/lib/projects/create-project'
import type { NewProject } from '@/lib/projects/project-schemas'
import { findConnection, saveConnection } from './connect-repository'

/** Creates a project that is connected to a repository. One that cannot be read leaves no project behind. */
export async function startFromRepository(
  admin: Admin,
  project: NewProject,
  location: string,
): Promise<void> {
  const connection = await findConnection(location).catch((error: unknown) => {
    if (!isAppError(error, 'invalid')) throw error
    throw new AppError('invalid', error.message, { repository: error.message })
  })
  await transaction(async () => {
    await createProject(admin, project)
    await saveConnection(await authorize(admin, project.key, 'repository.connect'), connection)
  })
}
