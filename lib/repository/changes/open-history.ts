import fs from 'node:fs/promises'
import path from 'node:path'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import type { Project } from '@/lib/model/project'
import { checkoutOf } from '../clone'
import { git } from '../git'
import { resolve } from '../history'

/** The connected repository, as far as reading its changes needs to know it. */
export interface HistorySource {
  folder: string
  /** Null before the first commit. */
  head: string | null
  /** A hash of where a shallow clone ends. */
  cutOff: string | null
  /** Only a folder of the repository is connected, and changes elsewhere are not the project's. */
  isSubfolder: boolean
  /** As its host names it, such as owner/name, in lower case. */
  name: string | null
}

export async function openHistory(project: Project): Promise<HistorySource | null> {
  const folder = await checkoutOf(project)
  if (!folder) return null
  // A clone is kept at the branch's tip; in someone's checkout, the branch has to be named.
  const branch = project.repositoryUrl ? null : project.repositoryBranch
  const [head, places, origin] = await Promise.all([
    resolve(folder, branch ?? 'HEAD'),
    git(folder, ['rev-parse', '--show-prefix', '--git-path', 'shallow']),
    git(folder, ['config', '--default=', 'remote.origin.url']),
  ])
  if (!head && branch) throw new AppError('invalid', `The repository has no branch ${branch}.`)
  const [prefix, shallowFile] = places.split('\n')
  const shallow = await fs.readFile(path.resolve(folder, shallowFile!), 'utf8').catch(() => '')
  return {
    folder,
    head,
    cutOff: shallow ? hashOf(shallow) : null,
    isSubfolder: prefix !== '',
    name: /([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(origin.trim().toLowerCase())?.[1] ?? null,
  }
}

/** The commits that the repository itself lists as mere reformatting. */
export async function listReformatting({ folder, head }: HistorySource): Promise<string[]> {
  const list = await git(folder, ['cat-file', 'blob', `${head}:.git-blame-ignore-revs`]).catch(
    () => '',
  )
  return list.match(/^[0-9a-f]{40,64}\b/gm) ?? []
}
