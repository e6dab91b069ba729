import { once } from 'node:events'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Agent } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { authenticateToken } from '@/lib/accounts/tokens'
import { readEnv } from '@/lib/core/env'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { createMcpServer } from '@/lib/mcp/server'
import { identifyAgent } from '../identify-agent'
import { refresh } from '../refresh'
import type { Handler } from '../run-command'

const CHECK_EVERY_MS = 60_000

export const mcpCommand: Handler = async (_args, options) => {
  const { token } = readEnv()
  const first = await identifyAgent(token, options.project)
  let checkedAt = -Infinity
  async function identify(): Promise<Agent> {
    const agent = token ? await authenticateToken(token) : first
    // No server may be running to withhold what the code has outgrown.
    if (Date.now() - checkedAt > CHECK_EVERY_MS) {
      checkedAt = Date.now()
      await refresh(checkValidity, await authorize(agent, agent.agent.projectKey, 'project.read'))
    }
    return agent
  }
  const connection = serveStdio(() => createMcpServer(first, identify))
  await once(process.stdin, 'end')
  await connection.close()
}
