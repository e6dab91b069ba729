import { once } from 'node:events'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Agent } from '@/lib/access/actor'
import { authenticateToken } from '@/lib/access/tokens'
import { readEnv } from '@/lib/core/env'
import { createMcpServer } from '@/lib/mcp/server'
import { chooseProject } from '../choose-project'
import type { GlobalOptions, Handler } from '../run-command'

/** Whoever starts it has the data, but the agent that it serves may still only propose. */
export const mcpCommand: Handler = async (_args, options) => {
  const { token } = readEnv()
  const first = token ? await authenticateToken(token) : await localAgent(options)
  const identify = async (): Promise<Agent> => (token ? authenticateToken(token) : first)
  const connection = serveStdio(() => createMcpServer(first, identify))
  await once(process.stdin, 'end')
  await connection.close()
}

async function localAgent(options: GlobalOptions): Promise<Agent> {
  const { project } = await chooseProject(options, 'project.read')
  const agent = { projectKey: project.key, role: 'contributor', isTrusted: false } as const
  return { id: 'local-agent', name: 'Local agent', isAdmin: false, agent }
}
