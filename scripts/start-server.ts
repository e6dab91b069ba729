import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'

export const CLI = path.join(appRoot(), 'dist', 'cli.mjs')

export interface Server {
  url: string
  /** Resolves to what it wrote on standard error. */
  stop: () => Promise<string>
}

/** Runs `serve` on a free port. `program` is what comes before that word. */
export async function startServer(program = [CLI], cwd?: string): Promise<Server> {
  const server = spawn(process.execPath, [...program, 'serve', '--port', '0'], { cwd })
  const closed = once(server, 'close')
  let errors = ''
  server.stderr.on('data', (chunk) => (errors += chunk))
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const address = /running at (\S+)/.exec(String(chunk))?.[1]
      if (address) resolve(address)
    })
    void closed.then(() => reject(new Error(`The server did not start: ${errors}`)))
  })
  return {
    url,
    async stop() {
      server.kill()
      await closed
      return errors
    },
  }
}
