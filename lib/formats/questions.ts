import { oneLine, shorten } from '@/lib/core/wording'

export const DATE_ORDERS = ['day-first', 'month-first'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

/** What to do with a file that has the name and ids of an earlier one, but other issues. */
export const SAME_IDS_CHOICES = ['keep-both', 'replace'] as const

/** What a column of a table of issues can mean. */
export const COLUMN_LABELS = {
  title: 'Title',
  id: 'Id',
  body: 'Description',
  status: 'Status',
  statusCategory: 'Status category',
  type: 'Type',
  resolution: 'Resolution',
  labels: 'Labels',
  parent: 'Parent',
  dependencies: 'Blocked by',
  comments: 'Comments',
  createdAt: 'Created',
  updatedAt: 'Updated',
  closedAt: 'Closed',
} as const

export type ColumnField = keyof typeof COLUMN_LABELS
export const COLUMN_FIELDS = Object.keys(COLUMN_LABELS) as ColumnField[]

/** The header of each field's column. An empty one says that the field has none. */
export type ColumnMapping = Partial<Record<ColumnField, string>>

export interface DateQuestion {
  type: 'date-order'
  file: string
  example: string
}

export interface ColumnQuestion {
  type: 'columns'
  file: string
  /** From the repository's root. */
  path: string
  columns: { header: string; example: string }[]
  mapping: ColumnMapping
  /** The part of the mapping that someone chose, now or at an earlier import. */
  chosen: ColumnMapping
  /** The columns that hold something and give no field, those with the most text first. */
  unread: string[]
  isSure: boolean
}

export interface SameIdsQuestion {
  type: 'same-ids'
  file: string
  /** Someone has answered, or it is plainly another file and both are kept. */
  isSure: boolean
}

/** A table that was imported before, with what was chosen for it. */
export interface KnownTable extends Pick<ColumnQuestion, 'path' | 'chosen'> {
  headers: string[]
}

/** What a file cannot settle by itself. */
export type Question = DateQuestion | ColumnQuestion | SameIdsQuestion

export interface Answers {
  /** With `unset`, for when nobody is there to ask, such dates are left out with a warning. */
  dateOrder?: DateOrder | 'unset'
  /** For every table that has these headers. */
  columns?: ColumnMapping
  /** For one table, by its file's name or the end of its path. */
  columnsByFile?: Record<string, ColumnMapping>
  /** The latest first. */
  knownTables?: KnownTable[]
  sameIds?: (typeof SAME_IDS_CHOICES)[number]
}

export type ColumnAnswers = Pick<Answers, 'columns' | 'columnsByFile'>

const NAMED_COLUMNS = 8

/** Short even for Jira's hundreds of columns. Empty if every column was read. */
export function describeUnread({ file, unread }: ColumnQuestion): string {
  const named = unread.slice(0, NAMED_COLUMNS).map((header) => shorten(oneLine(header), 50))
  const rest = unread.length > named.length ? ` and ${unread.length - named.length} more` : ''
  return named.length > 0 ? `Columns of ${file} that are not read: ${named.join(', ')}${rest}.` : ''
}
