import { OPERATOR } from '@/lib/access/actor'
import { authorize, requirePermission, type Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { validate } from '@/lib/core/validation'
import { counted } from '@/lib/core/wording'
import type { Project } from '@/lib/model/project'
import { createProject } from '@/lib/projects/create-project'
import { listProjects } from '@/lib/projects/list-projects'
import {
  newProjectSchema,
  projectChangesSchema,
  repositorySchema,
  type ProjectChanges,
} from '@/lib/projects/project-schemas'
import { updateProject } from '@/lib/projects/update-project'
import { checkProject } from '@/lib/workflows/repository/check-project'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { getRepositoryStatus } from '@/lib/workflows/repository/get-repository-status'
import { catchUpOnHistory } from '../catch-up-on-history'
import { refresh } from '../refresh'
import { printNotice, type Handler, type Reply } from '../run-command'
import { table } from '../table'

export const listCommand: Handler = async () => {
  const projects = await listProjects(OPERATOR)
  return { json: projects, text: table(projects.map(({ key, name }) => [key, name])) }
}

export const addCommand: Handler<{ name?: string }> = async ([key], { name }) =>
  describe(await createProject(OPERATOR, validate(newProjectSchema, { key, name: name ?? key })))

export const setCommand: Handler<ProjectChanges & { repo?: string; branch?: string }> = async (
  [key = ''],
  options,
) => {
  const access = await authorize(OPERATOR, key, 'settings.manage')
  const changes = validate(projectChangesSchema, options)
  if (options.branch && options.repo === undefined)
    throw new AppError('invalid', '--branch goes with --repo.')
  // First, since they say what becomes of the repository's knowledge.
  if (Object.keys(changes).length > 0) await updateProject(access, changes)
  if (options.repo !== undefined) {
    const { location, branch } = validate(repositorySchema, { ...options, location: options.repo })
    printNotice(
      await connectAndSync(requirePermission(access, 'repository.connect'), location, branch),
    )
  }
  return describe((await authorize(OPERATOR, key, 'project.read')).project)
}

/** Reads the files at once, since no server may be running to do it. Returns what to tell the user. */
export async function connectAndSync(
  access: Access<'repository.connect'>,
  location: string,
  branch?: string,
): Promise<string> {
  const connection = await connectRepository(access, location, branch)
  const connected = { ...access, project: { ...access.project, ...connection } }
  await checkProject(connected)
  await refresh(catchUpOnHistory, connected)
  const status = await getRepositoryStatus(access)
  return `Connected ${status.location} and read ${counted(status.fileCount, 'file')} and ${counted(status.history.changeCount, 'change')}.`
}

function describe({
  key,
  name,
  repositoryPath,
  repositoryUrl,
  repositoryBranch,
  settings,
}: Project): Reply {
  const json = {
    key,
    name,
    repository: repositoryUrl ?? repositoryPath,
    branch: repositoryBranch,
    ...settings,
  }
  return {
    json,
    text: table(Object.entries(json).map(([field, value]) => [field, value ?? 'none'])),
  }
}
