import { Command, Option } from 'commander'
import { REPOSITORY_IMPORTS, RANKERS } from '@/lib/model/project-settings'
import { lazily } from '../run-command'

export function addProjectCommands(program: Command): void {
  const project = program.command('project').description('list, add and set up projects')
  project
    .command('list')
    .description('list the projects')
    .action(lazily(async () => (await import('../commands/projects')).listCommand))
  project
    .command('add <key>')
    .description('create an empty project')
    .option('--name <name>')
    .action(lazily(async () => (await import('../commands/projects')).addCommand))
  project
    .command('set <key>')
    .description("connect a repository, or change a project's settings")
    .option('--repo <path>', 'a git checkout on this machine, or a URL')
    .option('--branch <name>', 'with --repo: the branch that entries are checked against')
    .option('--name <name>')
    .addOption(new Option('--ranker <name>').choices(RANKERS))
    .addOption(
      new Option(
        '--repository-import <how>',
        "what a check does with the repository's knowledge",
      ).choices(REPOSITORY_IMPORTS),
    )
    .option('--brief-tokens <number>', 'tokens in a brief', Number)
    .option('--summary-tokens <number>', "tokens in an agent's summaries", Number)
    .option('--report-issues <number>', 'issues in a report', Number)
    .option('--report-files <number>', 'files in a report', Number)
    .option('--keywords-per-file <number>', 'keywords listed for a file', Number)
    .option('--artifacts-per-entry <number>', 'artifacts in an entry', Number)
    .option(
      '--issue-strictness <percent>',
      'strictness for issues: usually 100, and more shows fewer',
      Number,
    )
    .option('--entry-strictness <percent>', 'the same for entries', Number)
    .action(lazily(async () => (await import('../commands/projects')).setCommand))
}
