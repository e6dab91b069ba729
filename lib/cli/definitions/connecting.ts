import { Option, type Command } from 'commander'
import { ROLES } from '@/lib/access/permissions'
import { lazily } from '../run-command'

export function addConnectingCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve an agent over standard input and output')
    .action(lazily(async () => (await import('../commands/mcp')).mcpCommand))
  program
    .command('hook')
    .description("answer one of Claude Code's hooks, whose JSON is on standard input")
    .option('--url <address>', "a Cairn server (default: CAIRN_URL, or else this machine's data)")
    .option('--token <token>', 'CAIRN_TOKEN is safer, since others can see a command line')
    .option('--timeout <seconds>', 'how long to wait for Cairn')
    .action(async function (this: Command) {
      await (await import('../hook/run-hook')).runHook(this.optsWithGlobals())
    })

  const token = program
    .command('token')
    .description("manage a project's tokens, for agents and scripts")
  token
    .command('create')
    .description('make a token, and print it once')
    .addOption(new Option('--role <role>').choices(ROLES).makeOptionMandatory())
    .option('--name <name>', 'what will use it', 'Script')
    .option('--days <number>', 'until it expires, or 0 for never (default: 90)', Number)
    .option('--trusted', 'count its "helped" and "hurt" without a person confirming')
    .action(lazily(async () => (await import('../commands/tokens')).createCommand))
  token
    .command('list')
    .description('list the tokens that are not revoked')
    .action(lazily(async () => (await import('../commands/tokens')).listCommand))
  token
    .command('revoke <id>')
    .description('stop a token from working')
    .action(lazily(async () => (await import('../commands/tokens')).revokeCommand))

  const tracker = program
    .command('tracker')
    .description("sync a project's issues with its trackers")
  const provider = ['--provider <name>', 'github, jira or linear'] as const
  tracker
    .command('connect <name>')
    .description("connect a repository's owner/name, or a Jira project's or Linear team's key")
    .requiredOption('--token-stdin', 'read the token from standard input')
    .option(...provider, 'github')
    .option('--url <address>', 'of a Jira site or a GitHub Enterprise server')
    .option('--email <address>', "of the Jira token's owner")
    .option('--backlinks', 'let published references show on the issues that they name')
    .action(lazily(async () => (await import('../commands/tracker')).connectCommand))
  tracker
    .command('sync [name]')
    .description('read what has changed now, as a running server does each minute')
    .option(...provider)
    .action(lazily(async () => (await import('../commands/tracker')).syncCommand))
  tracker
    .command('disconnect [name]')
    .description('stop syncing; the issues stay')
    .option(...provider)
    .action(lazily(async () => (await import('../commands/tracker')).disconnectCommand))
}
