import { Option, type Command } from 'commander'
import { PROVIDERS } from '@/lib/language-model/providers'
import { DISTILLERS } from '@/lib/model/conversation'
import { lazily } from '../run-command'

export function addDistillingCommands(program: Command): void {
  program
    .command('distill [paths...]')
    .alias('distil')
    .description('propose what is worth keeping from conversations; - reads standard input')
    .option('--issue <id...>', 'closed issues of the project')
    .addOption(new Option('--distiller <name>').choices(DISTILLERS).default('built-in'))
    .option('--again', 'read conversations that were distilled before from their start')
    .action(lazily(async () => (await import('../commands/distill')).distillCommand))

  program
    .command('learn')
    .description("propose what is worth keeping from the repository's history, 20 at a time")
    .addOption(new Option('--distiller <name>').choices(DISTILLERS).default('built-in'))
    .action(lazily(async () => (await import('../commands/learn')).learnCommand))

  program
    .command('conversations')
    .description('list the conversations, and what came of each')
    .action(lazily(async () => (await import('../commands/distill')).conversationsCommand))

  program
    .command('tidy')
    .description('propose merges and archives across the library')
    .action(lazily(async () => (await import('../commands/distill')).tidyCommand))

  const model = program
    .command('model')
    .description("the language model that a project's text may be sent to")
  model
    .command('set <name>')
    .description('allow distilling with this model')
    .addOption(
      new Option('--provider <name>').choices(Object.keys(PROVIDERS)).makeOptionMandatory(),
    )
    .option('--url <address>', "such as http://localhost:11434/v1; Anthropic's own if absent")
    .option('--key-stdin', 'read the key from standard input')
    .option('--chunk-tokens <number>', 'how much of a transcript one request holds', Number)
    .option('--token-cap <number>', 'the most that one run on one conversation may use', Number)
    .option('--judges-hits', 'also send issues and their top entries, for it to judge')
    .option('--hits-per-day <number>', 'the most hits that it is asked about in a day', Number)
    .action(lazily(async () => (await import('../commands/model')).setCommand))
  model
    .command('remove')
    .description('send nothing to a model any more')
    .action(lazily(async () => (await import('../commands/model')).removeCommand))
}
