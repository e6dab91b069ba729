import { spawn, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import { AppError } from '@/lib/core/app-error'
import { appRoot } from '@/lib/core/app-root'
import { singleton } from '@/lib/core/singleton'
import type { Definition, Outline } from '@/lib/model/definition'
import { grammarOf } from './grammars'

interface SourceFile {
  path: string
  content: string
}

export interface Question extends SourceFile {
  wantsOutline?: boolean
}

interface Reader {
  worker?: ChildProcess
  idleTimer?: NodeJS.Timeout
  queue: Promise<unknown>
}

/** A file of the greatest size takes about a second. */
const TIMEOUT_MS = 30_000
/** WebAssembly never gives memory back, so an idle worker is ended. */
const IDLE_MS = 10_000

const reader = singleton<Reader>('definitions-reader', () => ({ queue: Promise.resolve() }))

/** Adds what a file defines: nothing, if its language is unknown or it defeats the parser. */
export async function withDefinitions<File extends SourceFile>(
  file: File,
): Promise<File & { definitions: Definition[] }> {
  const { path, content } = file
  return { ...file, definitions: (await ask<Definition[]>({ path, content })) ?? [] }
}

/** Several times the work. Null if the file's language is unknown, or it defeats the parser. */
export function outlineOf({ path, content }: SourceFile): Promise<Outline | null> {
  return ask<Outline>({ path, content, wantsOutline: true })
}

async function ask<Answer>(question: Question): Promise<Answer | null> {
  if (question.content === '' || !grammarOf(question.path)) return null
  const parse = (): Promise<Answer | null> => parseInWorker(question)
  // Twice, since the worker may have been stopped from outside.
  const turn = reader.queue.then(async () => (await parse()) ?? (await parse()))
  reader.queue = turn.catch(() => null)
  return turn
}

async function parseInWorker<Answer>(question: Question): Promise<Answer | null> {
  clearTimeout(reader.idleTimer)
  if (!reader.worker?.connected || reader.worker.killed) reader.worker = await startWorker()
  const { worker } = reader
  worker.send(question)
  const answer = await nextMessage<Answer>(worker)
  reader.idleTimer = setTimeout(() => worker.kill(), IDLE_MS).unref()
  return answer
}

async function startWorker(): Promise<ChildProcess> {
  const script = path.join(appRoot(), 'dist', 'definitions-worker.mjs')
  const worker = spawn(process.execPath, [script], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] })
  // An idle worker must not keep Cairn alive. While a question is open, its timer does.
  worker.unref()
  worker.channel?.unref()
  // It is followed by "close", which is where a failure is handled.
  worker.on('error', () => worker.kill())
  if (await nextMessage(worker)) return worker
  throw new AppError('unavailable', `The parser for code did not start: ${script}.`)
}

/** Null if the worker stops first, or takes so long that it is stopped. */
function nextMessage<Message>(worker: ChildProcess): Promise<Message | null> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => worker.kill(), TIMEOUT_MS)
    const onClose = (): void => settle(null)

    function settle(message: Message | null): void {
      clearTimeout(timer)
      worker.off('message', settle).off('close', onClose)
      resolve(message)
    }
    worker.once('message', settle).once('close', onClose)
  })
}
