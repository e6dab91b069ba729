import path from 'node:path'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { appRoot } from '@/lib/core/app-root'

export const TRANSPORTS = ['http', 'stdio'] as const
/** The first generation of the official client, and the second, held to the newest revision. */
export const GENERATIONS = ['old', 'new'] as const

interface Options {
  transport: (typeof TRANSPORTS)[number]
  generation: (typeof GENERATIONS)[number]
  token: string
  /** For HTTP. */
  origin?: string
  fetch?: typeof fetch
  /** For standard input and output. */
  args?: string[]
}

export async function connectAgent({ transport, generation, token, ...options }: Options) {
  const url = new URL('/api/mcp', options.origin ?? 'http://127.0.0.1')
  const requestInit = { headers: { authorization: `Bearer ${token}` } }
  const http = { requestInit, fetch: options.fetch }
  const stdio = {
    command: process.execPath,
    args: [path.join(appRoot(), 'dist', 'cli.mjs'), 'mcp', ...(options.args ?? [])],
    env: { ...(process.env as Record<string, string>), CAIRN_TOKEN: token },
  }
  const name = { name: 'test-agent', version: '1' }
  const client =
    generation === 'old'
      ? new OldClient(name)
      : new Client(name, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
  if (client instanceof OldClient)
    await client.connect(transport === 'http' ? new OldHttp(url, http) : new OldStdio(stdio))
  else
    await client.connect(
      transport === 'http'
        ? new StreamableHTTPClientTransport(url, http)
        : new StdioClientTransport(stdio),
    )

  return {
    tools: async () => (await client.listTools()).tools,
    /** The reply's text, which starts with "Refused: " for an error. */
    async call(tool: string, input: Record<string, unknown> = {}) {
      const { content, isError } = await client.callTool({ name: tool, arguments: input })
      return `${isError ? 'Refused: ' : ''}${(content as { text: string }[])[0]!.text}`
    },
    close: () => client.close(),
  }
}
