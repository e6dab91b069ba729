import Papa from 'papaparse'
import { UnreadableError } from '../reading/unreadable-error'
import { isKnownHeader } from './csv-columns'
import { ISSUE_KEY } from './csv-shapes'

export interface Row {
  line: number
  cells: string[]
  /** Why its cells cannot be trusted. */
  damage?: string
  isUnclosed?: boolean
}

export interface Table {
  /** No header is empty, but several may be the same. */
  headers: string[]
  headerLine: number
  rows: Row[]
}

const DELIMITERS = [',', ';', '\t', '|']
const HEADER_SEARCH_ROWS = 20
const HEADER_SEARCH_LENGTH = 200_000

/** Finds the delimiter and the header, which may be below a title, and splits the rest into rows. */
export function parseTable(given: string): Table {
  // Excel's hint at the delimiter.
  const text = withoutFence(given).replace(/^"?sep=."?[,;\t]*$/im, (hint, at: number) =>
    at === 0 ? '' : hint,
  )
  const { delimiter, headerLine } = findHeader(text.slice(0, HEADER_SEARCH_LENGTH))
  const [header, ...rows] = splitRows(text, delimiter).filter(({ line }) => line >= headerLine)
  if (!header) throw new UnreadableError('The file is empty.')
  const headers = header.cells.map((cell, at) => cell.trim() || `Column ${at + 1}`)

  const unclosed = [header, ...rows].find(({ isUnclosed }) => isUnclosed)
  if (unclosed) throw new UnreadableError(UNCLOSED, unclosed.line)
  // Exports that were joined repeat their header.
  const isHeader = ({ cells }: Row): boolean => cells.every((cell, at) => cell === header.cells[at])
  const records = rows.filter((row) => !isHeader(row))
  for (const row of records) {
    if (row.cells.slice(headers.length).some((cell) => cell.trim()))
      row.damage ??= `This row has ${row.cells.length} cells, but the header has ${headers.length}.`
  }
  const last = records.at(-1)
  if (
    last &&
    last.cells.length < headers.length &&
    records[0]!.cells.length >= headers.length &&
    !text.endsWith('\n')
  )
    last.damage ??= 'The file ends in the middle of this row.'
  return { headers, headerLine, rows: records }
}

/** A table that was copied out of a chat. Its lines keep their numbers. */
function withoutFence(text: string): string {
  return text.startsWith('```') ? text.replace(/^```\w*/, '').replace(/```\s*$/, '') : text
}

const UNCLOSED = 'A quote that opens in this row is never closed, so the rows cannot be told apart.'

/** The row with the most known headers; failing that, the first of the widest. */
function findHeader(head: string): { delimiter: string; headerLine: number } {
  let best = { delimiter: ',', headerLine: 1, score: 0 }
  for (const delimiter of DELIMITERS) {
    for (const { cells, line } of splitRows(head, delimiter).slice(0, HEADER_SEARCH_ROWS)) {
      const names = new Set(cells.map((cell) => cell.trim()).filter(Boolean))
      const isRecord = [...names].some((name) => ISSUE_KEY.test(name) || /^\d+$/.test(name))
      const known = Math.min(
        [...names].filter(isKnownHeader).length,
        isRecord && line > 1 ? 1 : Infinity,
      )
      // A row of data can hold one word that is also a header.
      const score =
        known > 1 ? 1000 * known : Math.min(names.size, 2) + (line === 1 ? known / 2 : 0)
      if (score > best.score) best = { delimiter, headerLine: line, score }
    }
  }
  return best
}

function splitRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = []
  let line = 1
  let offset = 0
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors, meta }) {
      const lineCount = text.slice(offset, meta.cursor).split('\n').length - 1
      const isUnclosed = errors.some(({ code }) => code === 'MissingQuotes')
      const damage =
        errors[0] &&
        `A quote is out of place between here and line ${line + Math.max(0, lineCount - 1)}.`
      if (cells.some((cell) => cell.trim())) rows.push({ line, cells, damage, isUnclosed })
      line += lineCount
      offset = meta.cursor
    },
  })
  return rows
}
