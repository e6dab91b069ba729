import { Option, type Command } from 'commander'
import { ROLES } from '@/lib/access/permissions'
import { lazily } from '../run-command'

export function addAdminCommands(program: Command): void {
  const user = program.command('user').description('manage accounts')
  user
    .command('add <email>')
    .description('create an account')
    .requiredOption('--password-stdin', 'read the password from standard input')
    .option('--name <name>', 'the part of the email before the @ if absent')
    .option('--admin', 'make an admin of the installation')
    .action(lazily(async () => (await import('../commands/people')).addUserCommand))
  user
    .command('reset-password <email>')
    .description('print a link with which a person chooses a new password')
    .option('--password-stdin', 'set the password from standard input instead')
    .action(lazily(async () => (await import('../commands/people')).resetPasswordCommand))

  program
    .command('member')
    .description("manage a project's members")
    .command('add <email>')
    .description('add a person to a project, or change their role')
    .addOption(new Option('--role <role>').choices(ROLES).makeOptionMandatory())
    .action(lazily(async () => (await import('../commands/people')).addMemberCommand))

  program
    .command('backup <file>')
    .description('write the whole installation to a file, also while it is being served')
    .action(
      lazily(async () => (await import('../commands/backup')).backupCommand, { migrates: false }),
    )
  program
    .command('restore <file>')
    .description('fill an empty installation from a backup, on either database')
    .action(lazily(async () => (await import('../commands/backup')).restoreCommand))
}
