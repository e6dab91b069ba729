import type { Command } from 'commander'
import { isAppError } from '@/lib/core/app-error'
import type { Problem } from '@/lib/formats/format'

export interface GlobalOptions {
  project?: string
  json?: boolean
}

/** What a command has to say, in both of its forms. */
export interface Reply {
  json: unknown
  text: string
  /** Said on standard error when the text is empty. */
  ifEmpty?: string
  /** Exit with 1 although there is a reply. */
  failed?: boolean
}

/** A command that prints by itself returns nothing. */
export type Handler<Options = object> = (
  args: string[],
  options: Options & GlobalOptions,
) => Promise<Reply | void>

/** An action that loads its handler and the database only when it runs, so that help is instant. */
export function lazily<Options>(
  load: () => Promise<Handler<Options>>,
  { migrates = true } = {},
): (this: Command) => Promise<void> {
  return async function run(this: Command): Promise<void> {
    const options = this.optsWithGlobals() as Options & GlobalOptions
    const [{ prepareDatabase }, { disconnect }, { stopEmbedding }, { finishLeftovers }, handler] =
      await Promise.all([
        import('@/lib/db/migrate'),
        import('@/lib/db/client'),
        import('@/lib/search/embed-backlog'),
        import('@/lib/workflows/background/finish-leftovers'),
        load(),
      ])
    if (migrates) await prepareDatabase()
    try {
      finishLeftovers()
      const reply = await handler(this.args, options)
      if (!reply) return
      const output = options.json ? JSON.stringify(reply.json, null, 2) : printable(reply.text)
      if (output) console.log(output)
      else if (reply.ifEmpty) printNotice(reply.ifEmpty)
      if (reply.failed) process.exitCode = 1
    } finally {
      await stopEmbedding()
      await disconnect()
    }
  }
}

/** Progress and warnings go to standard error, which leaves standard output to the reply. */
export function printNotice(message: string): void {
  console.error(printable(message))
}

export function printProblems(problems: Problem[]): void {
  for (const { file, line, severity, message } of problems)
    printNotice(
      severity === 'unread'
        ? `${file}: not read: ${message}`
        : `${file}:${line}: ${severity}: ${message}`,
    )
}

export function reportFailure(error: unknown): void {
  if (isAppError(error)) printNotice(error.message)
  else console.error(error)
  process.exitCode = 1
}

/** Imported text may hold escape codes, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '')
}
