import { OPERATOR, type Admin } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { writeInstallation } from '@/lib/db/write-installation'
import type { Project } from '@/lib/model/project'
import type { NewProject } from './project-schemas'
import { writeProject } from './write-project'

/** A person who creates a project becomes its first lead. */
export function createProject(
  admin: Admin,
  { key, name, isSample }: NewProject & { isSample?: boolean },
): Promise<Project> {
  return writeInstallation(async () => {
    if (await db().project.findUnique({ where: { key } })) {
      const message = `There is already a project ${key}.`
      throw new AppError('conflict', message, { key: message })
    }
    const leads = admin.id === OPERATOR.id ? [] : [{ userId: admin.id, role: 'lead' }]
    await db().project.create({
      data: {
        key,
        name,
        isSample,
        settings: {},
        collections: { create: { name: 'General', isDefault: true } },
        memberships: { create: leads },
      },
    })
    const access = await authorize(admin, key, 'project.read')
    await writeProject(access, async (write) => write.emit({ type: 'project.created' }))
    return access.project
  })
}
