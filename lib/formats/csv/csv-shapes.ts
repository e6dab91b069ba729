// What a column holds, told from its cells, for headers in a language that is not listed.
import { groupBy, sum } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import type { ColumnField, ColumnMapping } from '../questions'
import { parseDate } from '../reading/dates'
import { stateNamedBy } from '../reading/issue-states'

export const ISSUE_KEY = /^[A-Z][A-Z\d_]*-\d+$/
const COMMENT = /^([^;\n]+);([^;\n]*);([^]*)$/
/** Jira's own come before its custom fields. */
const MAX_DATE_COLUMNS = 10
const USUAL_TYPE = /^(?:bug|story|epic|task|sub-?task)$/i

interface Column {
  header: string
  /** One for each row, trimmed. */
  cells: string[]
}

/** Jira writes `date;author;text`, and the text may have semicolons of its own. */
export function splitComment(cell: string): Record<'createdAt' | 'author' | 'body', string> | null {
  const [, createdAt = '', author = '', body = ''] = COMMENT.exec(cell) ?? []
  return parseDate(createdAt) ? { createdAt, author, body } : null
}

/** Columns for the fields that are `wanted`. Only a table with a column of keys is guessed at. */
export function guessColumns(
  unused: Column[],
  ids: string[],
  wanted: (field: ColumnField) => boolean,
): ColumnMapping {
  const left = new Set(unused.filter(({ cells }) => cells.some(Boolean)))
  const guessed: Partial<Record<ColumnField, Column>> = {}
  const take = (
    field: ColumnField,
    fits: (cells: string[]) => boolean,
    among = [...left],
  ): void => {
    const column =
      wanted(field) && !guessed[field] && among.find((one) => left.has(one) && fits(one.cells))
    if (!column) return
    left.delete(column)
    guessed[field] = column
  }

  take('id', areKeys)
  if (!guessed.id && !(wanted('title') && areKeys(ids))) return {}
  // A work log and an attachment start alike, and have a fourth part.
  take('comments', (cells) => filled(cells).every(isComment))

  // Jira's order is created, updated, and then the others.
  const dated = [...left]
    .filter(({ cells }) => filled(cells).every((cell) => timeOf(cell) > 0))
    .slice(0, MAX_DATE_COLUMNS)
  const isAfter = (cells: string[], other?: string[]): boolean =>
    other !== undefined &&
    cells.every((cell, at) => !cell || !other[at] || timeOf(cell) >= timeOf(other[at]))
  take(
    'createdAt',
    (cells) =>
      cells.every(Boolean) &&
      dated.every((one) => isAfter(one.cells, cells) || !hasTimes(one.cells)),
    dated,
  )
  take(
    'updatedAt',
    (cells) => cells.every(Boolean) && isAfter(cells, guessed.createdAt?.cells),
    dated,
  )
  // A date that every row has may be anything, unless it stands where Jira puts the closing one.
  const afterUpdated = guessed.updatedAt
    ? unused.slice(unused.indexOf(guessed.updatedAt) + 1).slice(0, 2)
    : []
  take(
    'closedAt',
    (cells) =>
      hasTimes(cells) &&
      (!cells.every(Boolean) || afterUpdated.some((one) => one.cells === cells)) &&
      (guessed.updatedAt ? isAfter(guessed.updatedAt.cells, cells) : dated.length === 2) &&
      isAfter(cells, guessed.createdAt?.cells),
    // Last Viewed comes before it.
    dated.slice(0, 4).reverse(),
  )
  for (const column of dated) left.delete(column)

  take('type', (cells) => share(cells, (cell) => USUAL_TYPE.test(cell)) >= 0.5)
  take('status', (cells) => share(cells, (cell) => stateNamedBy(cell) !== null) >= 0.5)
  const byLength = [...left].sort((a, b) => lengthOf(b.cells) - lengthOf(a.cells))
  take(
    'title',
    (cells) => cells.every(isLine) && share(cells, isPhrase) >= 0.5 && isMostlyDistinct(cells),
  )
  take(
    'body',
    (cells) =>
      share(filled(cells), isPhrase) >= 0.5 &&
      isMostlyDistinct(filled(cells)) &&
      lengthOf(cells) > lengthOf(guessed.title?.cells ?? []),
    byLength,
  )
  take('status', (cells) => tellsWhether(cells, guessed.closedAt?.cells))
  return Object.fromEntries(Object.entries(guessed).map(([field, { header }]) => [field, header]))
}

/** Whether rows with the same word are alike in having a closing date. */
function tellsWhether(cells: string[], closed?: string[]): boolean {
  if (!closed || !cells.every(Boolean) || isDistinct(cells)) return false
  const groups = groupBy([...cells.keys()], (at) => cells[at])
  return [...groups.values()].every((rows) => new Set(rows.map((at) => !closed[at])).size === 1)
}

function timeOf(cell: string): number {
  // A bare number is more likely an id than a date.
  const date = /^[\d.,]+$/.test(cell) && !/\..*\./.test(cell) ? null : parseDate(cell, 'day-first')
  return date instanceof Date ? date.getTime() : 0
}

function isComment(cell: string): boolean {
  const body = splitComment(cell)?.body
  return body !== undefined && !/;(?:\d+|https?:\S+)$/.test(body.slice(-500))
}

const areKeys = (cells: string[]): boolean =>
  cells.every((cell) => ISSUE_KEY.test(cell)) && isDistinct(cells)
const filled = (cells: string[]): string[] => cells.filter(Boolean)
const lengthOf = (cells: string[]): number => sum(cells.map(({ length }) => length))
/** A due date is at midnight. */
const hasTimes = (cells: string[]): boolean => cells.some((cell) => timeOf(cell) % DAY_MS !== 0)
const isDistinct = (cells: string[]): boolean => new Set(cells).size === cells.length
const isMostlyDistinct = (cells: string[]): boolean => new Set(cells).size >= cells.length * 0.8
const isLine = (cell: string): boolean => cell !== '' && cell.length <= 255 && !cell.includes('\n')
/** Some scripts put no spaces between words. */
const isPhrase = (cell: string): boolean =>
  /\S \S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{5}/u.test(cell)
const share = (cells: string[], test: (cell: string) => boolean): number =>
  cells.filter(test).length / cells.length
