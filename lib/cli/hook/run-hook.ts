// `cairn hook`. Whatever goes wrong, it says so on standard error and exits with 0, soon.
import { parseArgs } from 'node:util'
import { messageOf } from '@/lib/core/app-error'
import { answerEvent } from './answer-event'
import { ConversationMemory } from './conversation-memory'
import { readInput, textIn } from './hook-input'
import type { Library } from './library'
import { remoteLibrary } from './remote-library'

export interface HookOptions {
  url?: string
  token?: string
  project?: string
  timeout?: string
}

/** In seconds. Without a server, a hook has to open the database and index it first. */
const PATIENCE = { input: 5, tool: 2, other: 4, local: 15, transcript: 25 }

export async function runHookWith(args: string[]): Promise<void> {
  const text = { type: 'string' } as const
  const options = { url: text, token: text, project: text, timeout: text }
  await finish(() =>
    answer(parseArgs({ args, options: { ...options, json: { type: 'boolean' } } }).values),
  )
}

export async function runHook(options: HookOptions): Promise<void> {
  await finish(() => answer(options))
}

async function finish(work: () => Promise<string>): Promise<void> {
  let [stream, text]: [NodeJS.WritableStream, string] = [process.stdout, '']
  try {
    text = await work()
  } catch (error) {
    ;[stream, text] = [process.stderr, `Cairn: ${messageOf(error)}\n`]
  }
  await new Promise((resolve) => stream.write(text, resolve))
  // A request or a check that ran out of time is still under way.
  process.exit(0)
}

async function answer(options: HookOptions): Promise<string> {
  // Not through readEnv, which loads zod.
  const url = options.url || process.env.CAIRN_URL
  const token = (options.token || process.env.CAIRN_TOKEN)?.trim()
  const { project, timeout } = options
  if (timeout !== undefined && !(Number(timeout) > 0 && Number(timeout) <= 600))
    throw new Error('--timeout must be a number of seconds, up to 600.')

  const input = await within(PATIENCE.input, readInput(), () => 'Nothing came on standard input.')
  const event = textIn(input, 'hook_event_name')!
  const session = textIn(input, 'session_id') ?? textIn(input, 'transcript_path')
  const memory = new ConversationMemory(
    [session ?? String(Math.random()), url ?? process.env.CAIRN_DATA_DIR ?? '', project ?? ''],
    textIn(input, 'agent_id') ?? '',
  )
  // After a clear or a compaction, what was told is no longer in the agent's context.
  if (event === 'SessionStart' && input.source !== 'resume') memory.forget()
  const isTool = event.endsWith('ToolUse')
  if (isTool && memory.isPaused()) throw new Error('It was slow just now, so it is not asked.')

  const open = async (): Promise<Library> =>
    url
      ? remoteLibrary(url, token, project)
      : (await import('./local-library')).localLibrary(token, project)
  const kind = event === 'SessionEnd' ? 'transcript' : !url ? 'local' : isTool ? 'tool' : 'other'
  const seconds = Number(timeout ?? PATIENCE[kind])
  const additionalContext = await within(seconds, answerEvent(input, open, memory), () => {
    if (isTool) memory.pause()
    return `There was no answer within ${seconds} s.`
  })
  if (!additionalContext) return ''
  return `${JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext } })}\n`
}

async function within<Value>(
  seconds: number,
  work: Promise<Value>,
  onLate: () => string,
): Promise<Value> {
  const late = new Promise<null>((resolve) => setTimeout(resolve, seconds * 1000, null))
  const done = await Promise.race([work.then((value) => ({ value })), late])
  if (!done) throw new Error(onLate())
  return done.value
}
