import { OPERATOR } from '@/lib/access/actor'
import { authorize, requirePermission, type Access } from '@/lib/access/authorize'
import { validate } from '@/lib/core/validation'
import { counted } from '@/lib/core/wording'
import { createProject } from '@/lib/projects/create-project'
import { listProjects } from '@/lib/projects/list-projects'
import type { Project } from '@/lib/projects/project-model'
import {
  newProjectSchema,
  projectChangesSchema,
  type ProjectChanges,
} from '@/lib/projects/project-schemas'
import { updateProject } from '@/lib/projects/update-project'
import { connectRepository } from '@/lib/repository/connect-repository'
import { getRepositoryStatus } from '@/lib/repository/get-repository'
import { syncRepository } from '@/lib/repository/sync-repository'
import { tell, type Handler, type Reply } from '../run-command'
import { table } from '../table'

export const listCommand: Handler = async () => {
  const projects = await listProjects(OPERATOR)
  return { json: projects, text: table(projects.map(({ key, name }) => [key, name])) }
}

export const addCommand: Handler<{ name?: string }> = async ([key], { name }) =>
  describe(await createProject(OPERATOR, validate(newProjectSchema, { key, name: name ?? key })))

export const setCommand: Handler<ProjectChanges & { repo?: string }> = async (
  [key = ''],
  options,
) => {
  const access = await authorize(OPERATOR, key, 'settings.manage')
  const changes = validate(projectChangesSchema, options)
  if (options.repo !== undefined) {
    tell(await connectAndSync(requirePermission(access, 'repository.connect'), options.repo))
  }
  if (Object.keys(changes).length > 0) await updateProject(access, changes)
  return describe((await authorize(OPERATOR, key, 'project.read')).project)
}

/** Reads the files at once, since no server may be running to do it. Returns what to tell the user. */
export async function connectAndSync(
  access: Access<'repository.connect'>,
  path: string,
): Promise<string> {
  const repositoryPath = await connectRepository(access, path)
  await syncRepository({ ...access, project: { ...access.project, repositoryPath } })
  const { fileCount } = await getRepositoryStatus(access)
  return `Connected ${repositoryPath} and read ${counted(fileCount, 'file')}.`
}

function describe({ key, name, repositoryPath, settings }: Project): Reply {
  const json = { key, name, repository: repositoryPath, ...settings }
  return {
    json,
    text: table(Object.entries(json).map(([field, value]) => [field, value ?? 'none'])),
  }
}
