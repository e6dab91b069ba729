import { bytesLike, textIn } from './text-in-bytes'

export type Row = Record<string, unknown>

/** The columns, of any table, that hold people's words. Keys, hashes and credentials do not. */
const TEXT_COLUMNS = new Set(
  `definitions
  title summary body appliesWhen guidance signature snippet category keywords keyword files
  validityScope invalidatedWhen conditions learnedFrom source doubts archiveReason reason
  snapshot record note draft evidence decisionReason approval skipped text resolution labels label
  fullReport splice original attachments frame content detail knowledgeProblems error outcome
  branch drift`.split(/\s+/),
)
/** Where they are text, it is JSON, which has to stay valid. */
const JSON_AS_TEXT = new Set(['approval', 'original', 'frame'])

export function isTextColumn(column: string): boolean {
  return TEXT_COLUMNS.has(column)
}

/** What a row's columns of text hold, decoded. */
export function textsOf(row: Row): unknown[] {
  return columnsOf(row).map((column) => decode(column, row[column]))
}

/** The columns that differ between two results of `textsOf`, as they are stored. */
export function changedColumns(row: Row, before: unknown[], after: unknown[]): Row {
  if (after === before) return {}
  const changes = columnsOf(row).flatMap((column, at) =>
    JSON.stringify(after[at]) === JSON.stringify(before[at])
      ? []
      : [[column, encode(column, row[column], after[at])]],
  )
  return Object.fromEntries(changes) as Row
}

function columnsOf(row: Row): string[] {
  return Object.keys(row).filter(isTextColumn)
}

function decode(column: string, stored: unknown): unknown {
  if (stored instanceof Uint8Array) return textIn(stored)
  // Under their name, as they are in a revision or a draft.
  if (column === 'keywords') return { keywords: stored }
  return isJson(column, stored) ? JSON.parse(stored) : stored
}

function encode(column: string, stored: unknown, decoded: unknown): unknown {
  if (stored instanceof Uint8Array) return bytesLike(stored, decoded as string)
  if (column === 'keywords') return (decoded as Row).keywords
  return isJson(column, stored) ? JSON.stringify(decoded) : decoded
}

function isJson(column: string, stored: unknown): stored is string {
  return JSON_AS_TEXT.has(column) && typeof stored === 'string' && stored !== ''
}
