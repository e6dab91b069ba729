import { Command, InvalidArgumentError, Option } from 'commander'
import {
  COLUMN_FIELDS,
  DATE_ORDERS,
  SAME_IDS_CHOICES,
  type ColumnAnswers,
} from '@/lib/formats/questions'
import { lazily } from '../run-command'

const COLUMN = new RegExp(`^(?:(.+?):)??(${COLUMN_FIELDS.join('|')})=(.*)$`, 's')

export function addTransferCommands(program: Command): void {
  program
    .command('import <paths...>')
    .description(
      'import a git repository by its path or URL, or every known format in folders, zips and files',
    )
    .option('--review', 'queue entries as proposals, instead of making them active')
    .option('--dry-run', 'say what would happen, and store nothing')
    .addOption(
      new Option('--date-order <order>', 'for dates such as 01/02/2026').choices(DATE_ORDERS),
    )
    .option(
      '--column <[file:]field=header>',
      `which column of a CSV file holds one of: ${COLUMN_FIELDS.join(', ')}`,
      addColumn,
    )
    .addOption(
      new Option(
        '--same-ids <choice>',
        'for a file with the name and ids of an earlier one, but perhaps other issues',
      ).choices(SAME_IDS_CHOICES),
    )
    .action(lazily(async () => (await import('../commands/import')).importCommand))

  program
    .command('export')
    .description("write the project in another tool's format")
    .requiredOption('--format <name>', 'such as tiki, worklog or markdown')
    .requiredOption('--out <folder>', "where the files go, as under a repository's root")
    .action(lazily(async () => (await import('../commands/export')).exportCommand))

  program
    .command('patch')
    .description('print the curation that the repository lacks, for git apply')
    .action(lazily(async () => (await import('../commands/export')).patchCommand))
}

function addColumn(text: string, earlier: ColumnAnswers = {}): ColumnAnswers {
  const [, file, field, header] = COLUMN.exec(text) ?? []
  if (!field)
    throw new InvalidArgumentError(
      `Write it like title=Summary or bugs.csv:title=Summary, for one of: ${COLUMN_FIELDS.join(', ')}.`,
    )
  const { columns, columnsByFile } = earlier
  if (!file) return { ...earlier, columns: { ...columns, [field]: header } }
  const mapping = { ...columnsByFile?.[file], [field]: header }
  return { ...earlier, columnsByFile: { ...columnsByFile, [file]: mapping } }
}
