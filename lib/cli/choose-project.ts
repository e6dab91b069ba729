import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import type { Permission } from '@/lib/access/permissions'
import { AppError } from '@/lib/core/app-error'
import { listProjects, projectsWithIssue } from '@/lib/projects/list-projects'

/** The project that `--project` names, else the only one, else the one that an issue's id names. */
export async function chooseProject<Needed extends Permission>(
  options: { project?: string },
  permission: Needed,
  issueKey = '',
): Promise<Access<Needed>> {
  if (options.project) return authorize(OPERATOR, options.project, permission)
  const keys = (await listProjects(OPERATOR)).map(({ key }) => key)
  if (keys.length === 0) {
    throw new AppError('not-found', 'There is no project yet. Make one with: cairn import PATH')
  }
  const byPrefix = keys
    .filter((key) => keys.length === 1 || issueKey.toUpperCase().startsWith(`${key}-`))
    .sort((a, b) => b.length - a.length)
  const holders =
    byPrefix.length === 0 && issueKey ? await projectsWithIssue(OPERATOR, issueKey) : []
  const named = byPrefix[0] ?? (holders.length === 1 && holders[0])
  if (!named) throw new AppError('invalid', `Say which project with --project: ${keys.join(', ')}.`)
  return authorize(OPERATOR, named, permission)
}
