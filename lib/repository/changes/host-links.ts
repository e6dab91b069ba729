import type { ChangeRow } from '@/lib/db/rows'
import type { Project } from '@/lib/model/project'
import { git } from '../git'

/** Where a change can be seen on the repository's host. */
export interface HostLinks {
  /** Such as "GitHub". */
  host: string
  commit: string
  pullRequest: string | null
}

/** A team's own server is known by its name, as in gitlab.example.com. */
const HOSTS = [
  { host: 'GitHub', name: /^github(?:\.[\w-]+)*\.[a-z]+$/, commit: 'commit', request: 'pull' },
  {
    host: 'GitLab',
    name: /^gitlab(?:\.[\w-]+)*\.[a-z]+$/,
    commit: '-/commit',
    request: '-/merge_requests',
  },
  { host: 'Bitbucket', name: /^bitbucket\.org$/, commit: 'commits', request: 'pull-requests' },
  { host: 'Codeberg', name: /^codeberg\.org$/, commit: 'commit', request: 'pulls' },
  { host: 'Azure DevOps', name: /^dev\.azure\.com$/, commit: 'commit', request: 'pullrequest' },
]

export async function remoteOf({ repositoryUrl, repositoryPath }: Project): Promise<string> {
  if (repositoryUrl || !repositoryPath) return repositoryUrl ?? ''
  // A change is still worth reading when its checkout has gone.
  return git(repositoryPath, ['config', '--default=', 'remote.origin.url']).catch(() => '')
}

/** Null for an unknown host. A checkout's remote may hold a password, which is left out. */
export function hostLinksOf(
  remote: string,
  { commit, pullRequest }: Pick<ChangeRow, 'commit' | 'pullRequest'>,
): HostLinks | null {
  const url = URL.parse(remote.trim().replace(/^[\w.-]+@([\w.-]+):\/?/, 'ssh://$1/'))
  const known = url && HOSTS.find(({ name }) => name.test(url.hostname))
  if (!known) return null
  const origin = /^https?:$/.test(url.protocol) ? url.origin : `https://${url.hostname}`
  const home = origin + url.pathname.replace(/(?:\.git)?\/?$/, '')
  return {
    host: known.host,
    commit: `${home}/${known.commit}/${commit}`,
    pullRequest: pullRequest ? `${home}/${known.request}/${pullRequest}` : null,
  }
}
