import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { COLUMN_FIELDS, DATE_ORDERS, type ColumnMapping } from '@/lib/formats/questions'
import { REPOSITORY_IMPORTS } from '@/lib/projects/project-settings'
import { RANKERS } from '@/lib/ranking/hit'
import { OUTPUT_KINDS, TRACKER_DESTINATIONS } from '@/lib/reports/output-kinds'
import { addAdminCommands } from './admin-commands'
import { addConnectingCommands } from './connecting-commands'
import { addDistillingCommands } from './distilling-commands'
import { lazily } from './run-command'

const OUTPUT_DESCRIPTIONS = {
  brief: 'the knowledge brief for an issue',
  related: 'the related-work report for an issue',
  'prior-art': 'the entries that are prior art for an issue',
}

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

function addTransferCommands(program: Command): void {
  program
    .command('import <paths...>')
    .description('import every known format in folders, zips and files')
    .option('--review', 'queue entries as proposals, instead of making them active')
    .option('--dry-run', 'say what would happen, and store nothing')
    .addOption(
      new Option('--date-order <order>', 'for dates such as 01/02/2026').choices(DATE_ORDERS),
    )
    .option(
      '--column <field=header>',
      `which column of a CSV file holds one of: ${COLUMN_FIELDS.join(', ')}`,
      addColumn,
    )
    .action(lazily(async () => (await import('./commands/import')).importCommand))

  program
    .command('export')
    .description("write the project in another tool's format")
    .requiredOption('--format <name>', 'such as tiki, worklog or markdown')
    .requiredOption('--out <folder>', "where the files go, as under a repository's root")
    .action(lazily(async () => (await import('./commands/export')).exportCommand))

  program
    .command('patch')
    .description('print the curation that the repository lacks, for git apply')
    .action(lazily(async () => (await import('./commands/export')).patchCommand))
}

function addReadingCommands(program: Command): void {
  program
    .command('entries')
    .description('list the entries that are served')
    .option('--all', 'include archived, merged and unverified ones')
    .action(lazily(async () => (await import('./commands/lists')).entriesCommand))

  program
    .command('issues')
    .description('list the issues, less deleted ones')
    .action(lazily(async () => (await import('./commands/lists')).issuesCommand))

  program
    .command('search <text...>')
    .description('search the served entries')
    .option('--issues', 'search issues and their comments instead')
    .option('--top <number>', 'how many results', wholeNumber(1, 10_000), 20)
    .action(lazily(async () => (await import('./commands/lists')).searchCommand))

  program
    .command('rank')
    .description('rank issues or entries for each line of a JSON Lines file')
    .requiredOption('--queries <file>', 'lines of {id, title, body, labels, createdAt}; may be .gz')
    .addOption(new Option('--against <what>').choices(['issues', 'entries']).makeOptionMandatory())
    .option('--top <number>', 'hits for each query', wholeNumber(1, 10_000), 10)
    .action(lazily(async () => (await import('./commands/rank')).rankCommand))

  program
    .command('embed')
    .description('compute the vectors that ranking by meaning lacks, as a running server does')
    .action(lazily(async () => (await import('./commands/embed')).embedCommand))
}

function addOutputCommands(program: Command): void {
  for (const kind of OUTPUT_KINDS) {
    const command = program
      .command(`${kind} <issue>`)
      .description(OUTPUT_DESCRIPTIONS[kind])
      .addOption(new Option('--ranker <name>', "overrides the project's setting").choices(RANKERS))
      .option('--publish', "write it to the issue's tracker, or else into Cairn's copy")
      .addOption(
        new Option('--to <place>', 'where in a synced issue').choices(TRACKER_DESTINATIONS),
      )
      .option('--allow-public', 'publish although anyone can read the repository')
      .option('--overwrite', "replace what a person changed in Cairn's text")
      .option('--verbose', 'explain each score on standard error')
      .action(lazily(async () => (await import('./commands/outputs')).outputCommand(kind)))
    if (kind !== 'related') continue
    command
      .option('--repo-path <path>', 'match the files of this folder, not the connected repository')
      .option(
        '--drop-notes',
        'drop prose found in old reports, instead of keeping it as earlier notes',
      )
  }
  program
    .command('revert <issue>')
    .description('take back what was last published on an issue')
    .addArgument(new Argument('<output>').choices(OUTPUT_KINDS))
    .action(lazily(async () => (await import('./commands/outputs')).revertCommand))
}

function addCurationCommands(program: Command): void {
  program
    .command('check <text...>')
    .description('the entries that apply to a prompt or a draft')
    .action(lazily(async () => (await import('./commands/curation')).checkCommand))

  program
    .command('feedback <entry> <verdict>')
    .description('say that an entry was applied, helped or hurt')
    .option('--issue <id>', 'the issue that it was used for')
    .option('--comparison <id>', 'or the prompt comparison')
    .action(lazily(async () => (await import('./commands/curation')).feedbackCommand))

  program
    .command('verify')
    .description('check every entry against the repository now, and list those that need verifying')
    .action(lazily(async () => (await import('./commands/curation')).verifyCommand))

  program
    .command('proposals')
    .description('list the proposals that are waiting')
    .action(lazily(async () => (await import('./commands/curation')).proposalsCommand))
}

function addProjectCommands(program: Command): void {
  const project = program.command('project').description('list, add and set up projects')
  project
    .command('list')
    .description('list the projects')
    .action(lazily(async () => (await import('./commands/projects')).listCommand))
  project
    .command('add <key>')
    .description('create an empty project')
    .option('--name <name>')
    .action(lazily(async () => (await import('./commands/projects')).addCommand))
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
      'the threshold for issues, as a share of the usual',
      Number,
    )
    .option('--entry-strictness <percent>', 'the same for entries', Number)
    .action(lazily(async () => (await import('./commands/projects')).setCommand))
}

function addColumn(text: string, earlier: ColumnMapping = {}): ColumnMapping {
  const field = COLUMN_FIELDS.find((name) => text.startsWith(`${name}=`))
  if (field) return { ...earlier, [field]: text.slice(field.length + 1) }
  throw new InvalidArgumentError(
    `Write it like title=Summary, for one of: ${COLUMN_FIELDS.join(', ')}.`,
  )
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = Number(text)
    if (/^\d+$/.test(text) && number >= min && number <= max) return number
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`)
  }
}
