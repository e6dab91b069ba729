import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { cancelJob, requestJob } from '@/lib/jobs/job-queue'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { findCheckoutRoot, requireFolder } from './checkout'
import { git } from './git'
import { deleteFiles } from './write-files'

/** Connects a git checkout, whose files are then indexed in the background. Returns its real path. */
export async function connectRepository(
  access: Access<'repository.connect'>,
  path: string,
): Promise<string> {
  const folder = await requireFolder(path)
  if (!(await findCheckoutRoot(folder))) {
    throw new AppError(
      'invalid',
      `${path} is not a git checkout. Clone the repository there, or run git init.`,
    )
  }
  // Fails now, with git's own reason, if git will not read it.
  await git(folder, ['rev-parse', '--git-dir'])
  await writeProject(access, async (write) => {
    await db().project.update({
      where: { id: write.projectId },
      data: { repositoryPath: folder, repositorySyncedAt: null },
    })
    await requestJob(write.projectId, 'sync-repository')
    await recordActivity(write, 'repository.connected', null)
  })
  return folder
}

export function disconnectRepository(access: Access<'repository.connect'>): Promise<void> {
  return writeProject(access, async (write) => {
    const { projectId } = write
    await db().project.update({
      where: { id: projectId },
      data: { repositoryPath: null, repositorySyncedAt: null },
    })
    const files = await db().repositoryFile.findMany({ where: { projectId }, select: { id: true } })
    await deleteFiles(
      write,
      files.map(({ id }) => id),
    )
    await cancelJob(projectId, 'sync-repository')
    await recordActivity(write, 'repository.disconnected', null)
  })
}

/** Reads the files again now, without waiting for the schedule. */
export async function requestSync({ project }: Access<'settings.manage'>): Promise<void> {
  if (project.repositoryPath) await requestJob(project.id, 'sync-repository')
}
