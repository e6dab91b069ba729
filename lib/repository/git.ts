import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { AppError, messageOf, systemCodeOf } from '@/lib/core/app-error'

/** A checkout's own configuration could otherwise name a program for git to run. */
const SAFE_CONFIG = ['-c', 'core.fsmonitor=false']

const TIMEOUT_MS = 10 * 60_000

/** Runs git with no shell, and returns what it printed. An error calls the repository `name`. */
export async function git(folder: string, args: string[], name = folder): Promise<string> {
  // Inside a git hook these would point every command at the hook's repository.
  const env = {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    // Nobody is there to type a password.
    GIT_TERMINAL_PROMPT: '0',
    GIT_SSH_COMMAND: process.env.GIT_SSH_COMMAND ?? 'ssh -o BatchMode=yes -o ConnectTimeout=20',
  }
  try {
    const { stdout } = await promisify(execFile)('git', [...SAFE_CONFIG, '-C', folder, ...args], {
      env,
      timeout: TIMEOUT_MS,
      maxBuffer: 512 * 1024 * 1024,
    })
    return stdout
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') {
      throw new AppError(
        'unavailable',
        'Cairn needs git to read a repository, and git is not installed.',
      )
    }
    const cause = /^fatal: (.*)/m.exec(messageOf(error))?.[1] ?? messageOf(error)
    throw new AppError('invalid', `git cannot read ${name}: ${cause}`)
  }
}
