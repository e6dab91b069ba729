import { AppError } from '@/lib/core/app-error'
import type { Project } from '@/lib/model/project'
import { tryToRefreshClone } from '../clone'
import { History } from '../history'
import { Code } from './code'

/** Null with no repository, or one with no commit yet. */
export async function openCode(project: Project): Promise<Code | null> {
  const history = await History.open(project)
  return history && new Code(project.id, history)
}

/** The newest code, for someone who is about to tie an entry to it. */
export async function requireCode(project: Project): Promise<Code> {
  await tryToRefreshClone(project)
  const code = await openCode(project)
  if (!code) throw new AppError('invalid', 'Connect a repository with at least one commit first.')
  return code
}
