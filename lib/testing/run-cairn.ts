import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'

const CLI = path.join(appRoot(), 'dist', 'cli.mjs')

type Env = Record<string, string>

/** Runs the built command line in a process of its own. */
export function cairn(
  args: string[],
  { env = {}, input = '' }: { env?: Env; input?: string } = {},
) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: Infinity }
    const child = execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    )
    child.stdin?.end(input)
  })
}

/** Starts the production build on a free port. */
export async function startServer(env: Env) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0'], {
    env: { ...process.env, ...env },
  })
  let output = ''
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk
        if (output.includes('Ctrl+C')) resolve()
      })
    }
    child.once('exit', () => reject(new Error(`The server did not start:\n${output}`)))
  })
  return {
    url: /http:\/\/127\.0\.0\.1:\d+/.exec(output)![0],
    output: () => output,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      if (!child.kill(signal)) return
      await once(child, 'exit')
    },
  }
}
