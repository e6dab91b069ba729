import { Argument, Command, Option } from 'commander'
import { OUTPUT_KINDS, TRACKER_DESTINATIONS } from '@/lib/model/output-kinds'
import { RANKERS } from '@/lib/model/project-settings'
import { lazily } from '../run-command'
import { wholeNumber } from './whole-number'

const OUTPUT_DESCRIPTIONS = {
  brief: 'the knowledge brief for an issue',
  related: 'the related-work report for an issue',
  'prior-art': 'the entries that are prior art for an issue',
}

export function addOutputCommands(program: Command): void {
  for (const kind of OUTPUT_KINDS) {
    const command = program
      .command(`${kind} <issue>`)
      .description(OUTPUT_DESCRIPTIONS[kind])
      .addOption(new Option('--ranker <name>', "overrides the project's setting").choices(RANKERS))
      .option('--publish', "write it to the issue's tracker, or else into Cairn's copy")
      .addOption(
        new Option('--to <place>', 'where in a synced issue').choices(TRACKER_DESTINATIONS),
      )
      .option('--allow-public', 'publish although people outside the team can read it')
      .option('--overwrite', "replace what a person changed in Cairn's text")
      .option('--verbose', 'explain each score on standard error')
      .action(lazily(async () => (await import('../commands/outputs')).outputCommand(kind)))
    if (kind !== 'related') continue
    command
      .option('--repo-path <path>', 'match the files of this folder, not the connected repository')
      .option(
        '--drop-notes',
        'drop prose found in old reports, instead of keeping it as earlier notes',
      )
  }
  program
    .command('applies [paths...]')
    .description(
      'the entries that apply to some files or a change, and those that it would outdate',
    )
    .option('--diff <file>', 'a unified diff, or - for standard input')
    .option('--max-tokens <number>', "the budget (default: a brief's)", wholeNumber(150, 20_000))
    .action(lazily(async () => (await import('../commands/applies')).appliesCommand))
  program
    .command('revert <issue>')
    .description('take back what was last published on an issue')
    .addArgument(new Argument('<output>').choices(OUTPUT_KINDS))
    .action(lazily(async () => (await import('../commands/outputs')).revertCommand))
}
