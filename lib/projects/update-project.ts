import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import type { ProjectChanges } from './project-schemas'
import { recordActivity, writeProject } from './write-project'

export function updateProject(
  access: Access<'settings.manage'>,
  { name, ...settings }: ProjectChanges,
): Promise<void> {
  return writeProject(access, async (write) => {
    const where = { id: write.projectId }
    const current = await db().project.findUniqueOrThrow({ where })
    const changed = Object.entries(settings).filter(([, value]) => value !== undefined)
    await db().project.update({
      where,
      data: { name, settings: { ...(current.settings as object), ...Object.fromEntries(changed) } },
    })
    await recordActivity(write, 'settings.changed', null)
  })
}
