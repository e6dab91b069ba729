import { Command } from 'commander'
import { lazily } from '../run-command'

export function addCurationCommands(program: Command): void {
  program
    .command('check <text...>')
    .description('the entries that apply to a prompt or a draft')
    .action(lazily(async () => (await import('../commands/curation')).checkCommand))

  program
    .command('feedback <entry> <verdict>')
    .description(
      'say that an entry was applied, helped (or useful), was irrelevant or hurt (or wrong); none takes it back',
    )
    .option('--issue <id>', 'the issue that it was served for')
    .option('--comparison <id>', 'or the prompt comparison')
    .action(lazily(async () => (await import('../commands/curation')).feedbackCommand))

  program
    .command('verify')
    .description('check every entry against the repository now, and list those that need verifying')
    .action(lazily(async () => (await import('../commands/curation')).verifyCommand))

  program
    .command('proposals')
    .description('list the proposals that are waiting')
    .action(lazily(async () => (await import('../commands/curation')).proposalsCommand))

  program
    .command('secrets')
    .description('list where secrets were stored before Cairn could recognise them')
    .option('--remove', 'replace them all with [REDACTED], for good')
    .action(lazily(async () => (await import('../commands/secrets')).secretsCommand))
}
