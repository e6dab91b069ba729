import { groupBy } from '@/lib/core/lists'
import type { IssueRecord, JsonObject, ProblemLog } from '../format'
import { COLUMN_FIELDS, type ColumnField, type ColumnMapping } from '../questions'
import { checkedIssue } from '../reading/checks'
import { Fields } from '../reading/fields'
import { withStates } from '../reading/issue-states'
import { readPlainIssue } from '../reading/plain-issue'
import { UnreadableError } from '../reading/unreadable-error'
import { plainHeader, type Layout } from './csv-columns'
import { splitComment } from './csv-shapes'
import type { Row, Table } from './csv-table'
import { isHtml, markdownOfHtml } from './html-text'

export function readRows(
  { headers, rows }: Table,
  mapping: ColumnMapping,
  { titles, texts, internalId, cancelledAt }: Layout,
  file: string,
  log: ProblemLog,
): IssueRecord[] {
  // Jira repeats a header for each label or comment, so a name can stand for several columns.
  const positions = groupBy([...headers.keys()], (at) => plainHeader(headers[at]!))
  const positionsOf = new Map(
    headers.map((header) => [header, positions.get(plainHeader(header))!]),
  )
  const cellsUnder = ({ cells }: Row, header = ''): string[] =>
    (positionsOf.get(header) ?? [])
      .map((at) => (cells[at] ?? '').replace(/^ (?! )/, ''))
      .filter((cell) => cell.trim())
  const mapped = new Set(
    [...Object.values(mapping), ...titles, ...texts].map((header) => plainHeader(header ?? '')),
  )
  const otherHeaders = [...positions].flatMap(([name, [at]]) =>
    mapped.has(name) ? [] : headers[at!]!,
  )
  // Jira names a parent by its internal id.
  const keysById = new Map(
    rows.map((row) => [cellsUnder(row, internalId)[0], cellsUnder(row, mapping.id)[0]]),
  )
  // Elsewhere, a tag in one description is more likely what that issue is about.
  const isRichText =
    positions.has('workitemtype') ||
    rows.every((row) =>
      cellsUnder(row, mapping.body).every((cell) => /^<(?:div|p)[\s>]/.test(cell)),
    )

  const unstated = COLUMN_FIELDS.filter((field) => !mapping[field]).flatMap((field) => {
    if (field === 'id' || field === 'comments' || field === 'statusCategory') return []
    if (field === 'parent') return titles.length > 1 ? [] : 'parentKey'
    return field === 'status' && mapping.statusCategory ? [] : field
  })

  function bodyOf(row: Row): string {
    const sections = texts.flatMap((header) => {
      const [cell = ''] = cellsUnder(row, header)
      const text = isRichText && isHtml(cell) ? markdownOfHtml(cell) : cell
      return text ? { header, text } : []
    })
    return sections
      .map(({ header, text }, at) => (at === 0 ? text : `## ${header}\n\n${text}`))
      .join('\n\n')
  }

  /** In a tree, the ids of the rows that the next one may be under. */
  const ancestors: (string | undefined)[] = []
  const categories = new Map<IssueRecord, string>()

  function readRow(row: Row): IssueRecord {
    if (row.damage) throw new UnreadableError(row.damage)
    const all = (field: ColumnField): string[] => cellsUnder(row, mapping[field])
    const items = (field: ColumnField): string[] =>
      all(field).flatMap((cell) => cell.split(/[,;\n]/))
    const id = all('id')[0]
    const depth = titles.findLastIndex((header) => cellsUnder(row, header).length > 0)
    if (/^\d[.,]\d+E\+\d+$/i.test(id ?? ''))
      throw new UnreadableError(`A spreadsheet has rounded the id to ${id}. Export the file again.`)
    const filled = row.cells.map((cell) => cell.trim()).filter(Boolean)
    if (depth < 0 && filled.length === 1 && /\s/.test(filled[0]!))
      throw new UnreadableError('This row has one cell and no title, as a total or a note has.')
    if (row === rows.at(-1) && mapping.id && !id && /^totals?:?$/i.test(filled[0]!))
      throw new UnreadableError('This row is a total.')
    const parent = all('parent')[0]
    if (depth >= 0) ancestors.length = depth
    const record: JsonObject = {
      ...Object.fromEntries(COLUMN_FIELDS.map((field) => [field, all(field)[0]])),
      title: cellsUnder(row, titles[depth])[0],
      body: bodyOf(row),
      status: all('status')[0] ?? all('statusCategory')[0],
      parent: parent ? (keysById.get(parent) ?? parent) : depth > 0 ? ancestors.at(-1) : undefined,
      labels: items('labels'),
      dependencies: items('dependencies'),
      comments: all('comments').map((cell) => splitComment(cell) ?? { body: cell }),
      closedAt: all('closedAt')[0] ?? cellsUnder(row, cancelledAt)[0],
    }
    if (depth >= 0) ancestors.push(id)
    const others = otherHeaders.map((header) => [header, cellsUnder(row, header)] as const)
    const issue = checkedIssue({
      ...readPlainIssue(new Fields(record, { file, line: row.line }, log)),
      unstated,
      idColumn: mapping.id,
      original: Object.fromEntries(others.filter(([, cells]) => cells.length > 0)),
    })
    categories.set(issue, all('statusCategory')[0] ?? '')
    return issue
  }

  return withStates(
    rows.flatMap((row) => log.record('issues', { file, line: row.line }, () => readRow(row))),
    (issue) => categories.get(issue)!,
  )
}
