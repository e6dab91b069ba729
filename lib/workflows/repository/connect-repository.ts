import os from 'node:os'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { forgetAnchors } from '@/lib/knowledge/anchors/forget-anchors'
import type { Project } from '@/lib/model/project'
import { isGitUrl } from '@/lib/model/repository-location'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { forgetHistory } from '@/lib/repository/changes/write-changes'
import { findCheckoutRoot, requireFolder } from '@/lib/repository/checkout'
import { removeClones } from '@/lib/repository/clone'
import { git, gitOverNetwork } from '@/lib/repository/git'
import { resolve } from '@/lib/repository/history'
import { deleteFiles } from '@/lib/repository/write-files'
import { checkProjectJob } from './check-project'

type Connection = Pick<Project, 'repositoryPath' | 'repositoryUrl' | 'repositoryBranch'>

/** Connects a git checkout on the server, or a URL. Its files are then read in the background. */
export async function connectRepository(
  access: Access<'repository.connect'>,
  location: string,
  branch = '',
  seen?: string,
): Promise<Connection> {
  const connection = await findConnection(location, branch)
  await saveConnection(access, connection, seen)
  return connection
}

/** Refuses a location that git cannot read. It may call the host, so it belongs in no transaction. */
export function findConnection(location: string, branch = ''): Promise<Connection> {
  return isGitUrl(location) ? remote(location, branch) : local(location, branch)
}

export function saveConnection(
  access: Access<'repository.connect'>,
  connection: Connection,
  seen?: string,
): Promise<void> {
  return writeProject(access, async (write) => {
    if ((await requireSeen(write, seen)) !== stampOf(connection)) await forgetCode(write)
    await db().project.update({
      where: { id: write.projectId },
      data: { ...connection, repositorySyncedAt: null },
    })
    await requestJob(write.projectId, checkProjectJob)
    write.emit({ type: 'repository.connected' })
  })
}

export async function disconnectRepository(
  access: Access<'repository.connect'>,
  seen?: string,
): Promise<void> {
  await writeProject(access, async (write) => {
    const { projectId } = write
    await requireSeen(write, seen)
    await db().project.update({
      where: { id: projectId },
      data: {
        repositoryPath: null,
        repositoryUrl: null,
        repositoryBranch: null,
        repositorySyncedAt: null,
      },
    })
    const files = await db().repositoryFile.findMany({ where: { projectId }, select: { id: true } })
    await deleteFiles(
      write,
      files.map(({ id }) => id),
    )
    await forgetCode(write)
    await requestJob(projectId, checkProjectJob)
    write.emit({ type: 'repository.disconnected' })
  })
  await removeClones(access.project)
}

/** Reads the files again now, without waiting for the schedule. */
export async function requestSync({ project }: Access<'settings.manage'>): Promise<void> {
  await requestJob(project.id, checkProjectJob)
}

export function stampOf({ repositoryPath, repositoryUrl, repositoryBranch }: Connection): string {
  const location = repositoryUrl ?? repositoryPath
  return location ? hashOf([location, repositoryBranch]) : ''
}

async function forgetCode(write: Write): Promise<void> {
  await forgetHistory(write)
  await forgetAnchors(write)
}

/** Returns the stamp of what is connected. */
async function requireSeen({ projectId }: Write, seen?: string): Promise<string> {
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } })
  requireUnchanged('the repository', seen, stampOf(project))
  return stampOf(project)
}

async function local(path: string, branch: string): Promise<Connection> {
  const folder = await requireFolder(path)
  if (!(await findCheckoutRoot(folder))) {
    throw new AppError(
      'invalid',
      `${path} is not a git checkout. Clone the repository there, or run git init.`,
    )
  }
  // Fails now, with git's own reason, if git will not read it.
  await git(folder, ['rev-parse', '--git-dir'])
  if (branch && !(await resolve(folder, branch)))
    throw new AppError('invalid', `${path} has no branch ${branch}.`)
  return { repositoryPath: folder, repositoryUrl: null, repositoryBranch: branch || null }
}

async function remote(url: string, branch: string): Promise<Connection> {
  if (/^https?:\/\/[^/]*@|:\/\/[^/]*:[^/]*@/.test(url)) {
    throw new AppError(
      'invalid',
      'Leave credentials out of the URL, which every member can see. Give the server an SSH key or a git credential helper.',
    )
  }
  const ref = branch ? `refs/heads/${branch}` : 'HEAD'
  if (!(await gitOverNetwork(os.tmpdir(), ['ls-remote', '--', url, ref], url))) {
    throw new AppError(
      'invalid',
      branch ? `${url} has no branch ${branch}.` : `${url} has no commits yet.`,
    )
  }
  return { repositoryPath: null, repositoryUrl: url, repositoryBranch: branch || null }
}
