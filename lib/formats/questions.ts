export const DATE_ORDERS = ['day-first', 'month-first'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

/** What a column of a table of issues can mean. */
export const COLUMN_LABELS = {
  title: 'Title',
  id: 'Id',
  body: 'Description',
  status: 'Status',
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
  columns: { header: string; example: string }[]
  mapping: ColumnMapping
  isSure: boolean
}

/** What a file cannot settle by itself. */
export type Question = DateQuestion | ColumnQuestion

export interface Answers {
  /** With `unset`, for when nobody is there to ask, such dates are left out with a warning. */
  dateOrder?: DateOrder | 'unset'
  columns?: ColumnMapping
}
