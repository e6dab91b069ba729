import { unique } from '@/lib/core/lists'
import { oneLine, shorten } from '@/lib/core/wording'
import type { IssueRecord, ProblemLog, SourceFile } from '../format'
import { COLUMN_FIELDS, COLUMN_LABELS, type Answers, type ColumnMapping } from '../questions'
import { byPattern } from '../reading/paths'
import { UnreadableError } from '../reading/unreadable-error'
import type { Format } from '../writer'
import {
  isSure,
  layoutOf,
  mapColumns,
  plainHeader,
  recallColumns,
  withKnownHeaders,
} from './csv-columns'
import { readRows } from './csv-issues'
import { guessColumns } from './csv-shapes'
import { parseTable, type Table } from './csv-table'

const EXAMPLE_ROWS = 50
const MAX_RECORDS_WITH_ONE_ID = 20
/** In the name of a file or its folder. A table of anything may have these too. */
const MAY_BE_ISSUES =
  /(?<![a-z])(?:issues|jira|gitlab|redmine|azure|devops|ado|trackers?|work.?items|stories|sprint|exports?)(?![a-z])/i

export const csv: Format = {
  name: 'csv',
  label: 'Issue CSV',
  description:
    'A table of issues from Jira, Azure DevOps, GitLab, Redmine, Linear or a spreadsheet',
  isDump: true,
  holdsOnlyIssues: true,
  claim: byPattern(/^((?:.*\/)?[^/]*(?:issues|jira|linear|bugs|tickets|backlog)[^/]*\.[ct]sv)$/i),
  placeLooseFile(name, text) {
    // Excel saves "Unicode text" with tabs, as .txt.
    const isTable = /\.[ct]sv$/i.test(name) || (/\.txt$/i.test(name) && /^.*\t/.test(text))
    return isTable ? name : null
  },
  whyUnread: (path) =>
    /\.[ct]sv$/i.test(path) && MAY_BE_ISSUES.test(path.split('/').slice(-2).join('/'))
      ? 'If this is a table of issues, import it by itself.'
      : null,
  read: (files, log) => ({
    issues: files.flatMap((file) => log.file(file, (text) => readTable(text, file, log)) ?? []),
  }),
}

function readTable(
  text: string,
  { label: file, path }: SourceFile,
  log: ProblemLog,
): IssueRecord[] {
  const table = parseTable(text)
  const { headers, headerLine, rows } = table
  const place = { file, line: headerLine }
  const asked = columnsAskedFor(file, log.answers)
  const found = withKnownHeaders(asked, headers)
  for (const field of COLUMN_FIELDS) {
    if (asked[field] && !found[field]) log.warn(place, `This file has no column "${asked[field]}".`)
  }
  // A column that is given another meaning loses the one that it had.
  const reused = new Set(Object.values(found).filter(Boolean).map(plainHeader))
  const recalled = Object.entries(recallColumns(path, headers, log.answers.knownTables)).filter(
    ([, header]) => !reused.has(plainHeader(header)),
  )
  const given = { ...Object.fromEntries(recalled), ...found }
  const byHeader = mapColumns(headers, given)
  const places = new Map([...headers.entries()].reverse().map(([at, header]) => [header, at]))
  const sample = rows.filter(({ damage }) => !damage).slice(0, EXAMPLE_ROWS)
  const firstCells = (header: string): string[] =>
    sample.map(({ cells }) => cells[places.get(header)!]?.trim() ?? '')
  const guessed = guessColumns(
    unreadColumns(table, byHeader).map((header) => ({ header, cells: firstCells(header) })),
    firstCells(byHeader.id ?? ''),
    (field) => !byHeader[field] && given[field] !== '',
  )
  const mapping = { ...byHeader, ...guessed }
  const unread = unreadColumns(table, mapping)
  const guesses = COLUMN_FIELDS.flatMap((field) =>
    guessed[field] ? `${COLUMN_LABELS[field]} from "${shorten(guessed[field], 50)}"` : [],
  )
  const sure = guesses.length === 0 && isSure(mapping, unread.flatMap(firstCells), given)
  const byLength = unread.map((header) => ({ header, length: firstCells(header).join('').length }))
  const columns = unique(headers).map((header) => ({
    header,
    example: firstCells(header).find((cell) => cell.trim()) ?? '',
  }))
  log.ask({
    type: 'columns',
    file,
    path,
    columns,
    mapping,
    chosen: given,
    unread: byLength.sort((a, b) => b.length - a.length).map(({ header }) => header),
    isSure: sure,
  })

  const names = shorten(oneLine(unique(headers).join(', ')), 200)
  if (!mapping.title)
    throw new UnreadableError(`Say which column holds the title: ${names}.`, headerLine)
  if (guesses.length > 0)
    log.warn(
      place,
      `Going by what the columns hold, Cairn takes ${guesses.join(', ')}. Check that this is right.`,
    )
  else if (!sure)
    log.warn(
      place,
      `The title is taken from "${mapping.title}", and the description from ${mapping.body ? `"${mapping.body}"` : 'no column'}. Check that this is right.`,
    )
  if (rows.length === 0) log.warn(place, 'The file holds no records.')

  const issues = readRows(table, mapping, layoutOf(headers, mapping), file, log)
  const [id, ...otherIds] = unique(issues.map(({ sourceId }) => sourceId))
  if (id && otherIds.length === 0 && issues.length > MAX_RECORDS_WITH_ONE_ID)
    throw new UnreadableError(
      `Every row has the id "${id}", so they cannot be told apart.`,
      headerLine,
    )
  return issues
}

/** Those that hold something, and give no field. */
function unreadColumns({ headers, rows }: Table, mapping: ColumnMapping): string[] {
  const { titles, texts, ...others } = layoutOf(headers, mapping)
  const read = [...Object.values({ ...mapping, ...others }), ...titles, ...texts]
  const names = new Set(read.map((header) => plainHeader(header ?? '')))
  const filled = new Set<number>()
  for (const { cells } of rows) cells.forEach((cell, at) => cell.trim() && filled.add(at))
  return unique(headers.filter((header, at) => filled.has(at) && !names.has(plainHeader(header))))
}

function columnsAskedFor(file: string, { columns, columnsByFile = {} }: Answers): ColumnMapping {
  const asPath = (name: string): string => `/${name.replaceAll('\\', '/').replace(/^\.?\//, '')}`
  const own = Object.entries(columnsByFile)
    .filter(([name]) => asPath(file).endsWith(asPath(name)))
    .sort(([a], [b]) => a.length - b.length)
  return Object.assign({}, columns, ...own.map(([, mapping]) => mapping)) as ColumnMapping
}
