import { Command, Option } from 'commander'
import { wholeNumber } from './whole-number'
import { lazily } from '../run-command'

export function addReadingCommands(program: Command): void {
  program
    .command('entries')
    .description('list the entries that are served')
    .option('--all', 'include archived, merged and unverified ones')
    .option('--weak-guidance', 'only those whose guidance does not say what to do')
    .action(lazily(async () => (await import('../commands/lists')).entriesCommand))

  program
    .command('issues')
    .description('list the issues, less deleted ones')
    .action(lazily(async () => (await import('../commands/lists')).issuesCommand))

  program
    .command('search <text...>')
    .description('search the served entries')
    .option('--issues', 'search issues and their comments instead')
    .addOption(
      new Option('--changes', 'search the repository’s history instead').conflicts('issues'),
    )
    .option('--top <number>', 'how many results', wholeNumber(1, 10_000), 20)
    .action(lazily(async () => (await import('../commands/lists')).searchCommand))

  program
    .command('rank')
    .description('rank issues, entries, files or changes for each line of a JSON Lines file')
    .requiredOption('--queries <file>', 'lines of {id, title, body, labels, createdAt}; may be .gz')
    .addOption(
      new Option('--against <what>')
        .choices(['issues', 'entries', 'files', 'changes'])
        .makeOptionMandatory(),
    )
    .option('--top <number>', 'hits for each query', wholeNumber(1, 10_000), 10)
    .action(lazily(async () => (await import('../commands/rank')).rankCommand))

  program
    .command('embed')
    .description('compute the vectors that ranking by meaning lacks, as a running server does')
    .action(lazily(async () => (await import('../commands/embed')).embedCommand))
}
