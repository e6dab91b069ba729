import type { Agent } from '@/lib/access/actor'
import { authenticateToken } from '@/lib/accounts/tokens'
import { chooseProject } from './choose-project'

/** The token's agent, or else a contributor: whoever starts it has the data, but it may only propose. */
export async function identifyAgent(token: string | undefined, key?: string): Promise<Agent> {
  if (token) return authenticateToken(token)
  const { project } = await chooseProject({ project: key }, 'project.read')
  const agent = { projectKey: project.key, role: 'contributor', isTrusted: false } as const
  return { id: 'local-agent', name: 'Local agent', isAdmin: false, agent }
}
