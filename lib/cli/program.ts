import { Command, Option } from 'commander'
import { addCurationCommands } from './definitions/curation'
import { addOutputCommands } from './definitions/outputs'
import { addProjectCommands } from './definitions/projects'
import { addReadingCommands } from './definitions/reading'
import { addTransferCommands } from './definitions/transfer'
import { wholeNumber } from './definitions/whole-number'
import { addAdminCommands } from './definitions/admin'
import { addConnectingCommands } from './definitions/connecting'
import { addDistillingCommands } from './definitions/distilling'

/** Names, flags and JSON keys are a promise to people's scripts: add to them, and change none. */
export function buildProgram(): Command {
  const program = new Command('cairn')
    .description("Keep a team's engineering knowledge true.")
    .option(
      '--project <key>',
      "the project; not needed when there is one, or an issue's id names it",
    )
    .option('--json', 'print JSON alone on standard output')
    .configureHelp({ showGlobalOptions: true })

  program
    .command('serve')
    .description('run the web app')
    .addOption(
      new Option('--port <number>', 'the port')
        .env('PORT')
        .default(3000)
        .argParser(wholeNumber(0, 65_535)),
    )
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--dev', 'reload when the source changes')
    .action(async (options: { port: number; host: string; dev?: boolean }) => {
      const { serve } = await import('./commands/serve')
      await serve(options)
    })

  addTransferCommands(program)
  addReadingCommands(program)
  addOutputCommands(program)
  addCurationCommands(program)
  addDistillingCommands(program)
  addConnectingCommands(program)
  addProjectCommands(program)
  addAdminCommands(program)
  return program
}
