import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { currentAbortSignal } from '@/lib/core/abort-scope'
import { AppError, messageOf, systemCodeOf } from '@/lib/core/app-error'
import { redact } from '@/lib/core/secrets/redact'
import { shorten } from '@/lib/core/wording'

/** A checkout's own configuration could otherwise name a program for git to run. */
const SAFE_CONFIG = ['-c', 'core.fsmonitor=false']
const OFFLINE = ['-c', 'protocol.allow=never']
/** Nobody is there to answer a question. */
const UNATTENDED_SSH = 'ssh -o BatchMode=yes -o ConnectTimeout=20'

const TIMEOUT_MINUTES = 10

type Env = Record<string, string | undefined>

/** Runs git with no shell, and returns what it printed. An error calls the repository `name`. */
export async function git(folder: string, args: string[], name = folder): Promise<string> {
  const { GIT_SSH_COMMAND = UNATTENDED_SSH } = process.env
  return String(await run(folder, args, name, { GIT_SSH_COMMAND }))
}

/** For a command that reads lines, such as commits. It never fetches what a partial clone lacks. */
export async function gitWithInput(
  folder: string,
  args: string[],
  lines: string[],
): Promise<string> {
  const input = lines.map((line) => `${line}\n`).join('')
  return String(await run(folder, [...OFFLINE, ...args], folder, {}, currentAbortSignal(), input))
}

/** For a file's contents, which may be in any encoding. It never fetches either. */
export function gitBytes(folder: string, args: string[]): Promise<Buffer> {
  return run(folder, [...OFFLINE, ...args], folder, {}, currentAbortSignal())
}

/** For a command that calls `url`, from a folder of Cairn's. It reaches ssh as the server's own git does. */
export async function gitOverNetwork(folder: string, args: string[], url: string): Promise<string> {
  // Settings that are included for a remote's address then count before there is a clone.
  const withUrl = ['-c', `remote.cairn.url=${url}`]
  const { GIT_SSH_COMMAND, GIT_SSH, SSH_ASKPASS = 'false' } = process.env
  const isChosen =
    GIT_SSH_COMMAND ||
    GIT_SSH ||
    (await git(folder, [...withUrl, 'config', '--default=', 'core.sshCommand'], url)).trim()
  const env = isChosen
    ? { SSH_ASKPASS, SSH_ASKPASS_REQUIRE: 'force' }
    : { GIT_SSH_COMMAND: UNATTENDED_SSH }
  return String(await run(folder, [...withUrl, ...args], url, env, currentAbortSignal()))
}

async function run(
  folder: string,
  args: string[],
  name: string,
  ssh: Env,
  signal?: AbortSignal,
  input?: string,
): Promise<Buffer> {
  const env = {
    ...process.env,
    ...ssh,
    // Inside a git hook these would point every command at the hook's repository.
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_TERMINAL_PROMPT: '0',
    LANGUAGE: 'en',
  }
  try {
    const running = promisify(execFile)('git', [...SAFE_CONFIG, '-C', folder, ...args], {
      env,
      signal,
      encoding: 'buffer',
      timeout: TIMEOUT_MINUTES * 60_000,
      maxBuffer: 512 * 1024 * 1024,
    })
    // If git stops reading, its exit says why.
    running.child.stdin?.on('error', () => {}).end(input)
    return (await running).stdout
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') {
      throw new AppError(
        'unavailable',
        'Cairn needs git to read a repository, and git is not installed.',
      )
    }
    throw new AppError('invalid', `git cannot read ${name}: ${causeOf(error)}`)
  }
}

/** What ssh or the host said comes just before git's own "fatal", and says more. */
function causeOf(error: unknown): string {
  const { stderr = '', signal } = error as { stderr?: Buffer; signal?: string }
  if (signal === 'SIGTERM') return `it was stopped, or took over ${TIMEOUT_MINUTES} minutes.`
  const lines = (String(stderr) || messageOf(error))
    .split(/[\r\n]+/)
    .filter((line) => /\w/.test(line) && !/^(?:warning|hint):|askpass/i.test(line))
  const end = lines.findIndex((line) => line.startsWith('fatal: ')) + 1 || lines.length
  const said = lines.slice(0, end).slice(-3)
  return shorten(redact(said.map((line) => line.replace(/^fatal: /, '')).join(' ')), 500)
}
