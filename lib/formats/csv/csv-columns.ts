import { COLUMN_FIELDS, type ColumnMapping, type KnownTable } from '../questions'
import { HEADERS, SECTION_HEADERS } from './csv-headers'

const KNOWN_HEADERS = new Set(Object.values(HEADERS).flat().map(plainHeader))
/** A table of anything may have these. */
const VAGUE_TITLES = ['name', 'task']
const MAX_LEVELS = 20

export function plainHeader(header: string): string {
  return header
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\s_.:*'’-]/gu, '')
}

export function isKnownHeader(header: string): boolean {
  return header.length < 50 && KNOWN_HEADERS.has(plainHeader(header))
}

/**
 * What was chosen for this table before: for the same file with the same headers, else for that file
 * as far as it still has the columns, else for a table with the same headers under another name.
 */
export function recallColumns(
  path: string,
  headers: string[],
  known: KnownTable[] = [],
): ColumnMapping {
  const names = new Set(headers.map(plainHeader))
  const has = (header: string): boolean => names.has(plainHeader(header))
  const isAlike = (table: KnownTable): boolean =>
    table.headers.every(has) && new Set(table.headers.map(plainHeader)).size === names.size
  const isReshaped = (table: KnownTable): boolean =>
    table.headers.filter(has).length * 2 >= Math.min(table.headers.length, names.size)
  const withThisPath = known.filter((table) => table.path === path)
  const table = withThisPath.find(isAlike) ?? withThisPath.find(isReshaped) ?? known.find(isAlike)
  return withKnownHeaders(table?.chosen ?? {}, headers)
}

/** Without the columns that a table does not have. */
export function withKnownHeaders(mapping: ColumnMapping, headers: string[]): ColumnMapping {
  const names = new Set(['', ...headers].map(plainHeader))
  return Object.fromEntries(
    Object.entries(mapping).filter(([, header]) => names.has(plainHeader(header))),
  )
}

/** What people have said about a column goes before what its header suggests. */
export function mapColumns(headers: string[], given: ColumnMapping = {}): ColumnMapping {
  const find = finderOf(headers)
  const chosen = new Set(Object.values(given).map(find))
  const mapping: ColumnMapping = {}
  for (const field of COLUMN_FIELDS) {
    const guess = HEADERS[field].map(find).find((header) => header && !chosen.has(header))
    const answer = given[field]
    mapping[field] = answer === '' ? undefined : ((answer && find(answer)) ?? guess)
  }
  return mapping
}

/** The columns that are read along with the mapped ones. */
export interface Layout {
  /** A tree has one for each level: Title 1, Title 2 and so on. */
  titles: string[]
  /** The description, and then its further sections. */
  texts: string[]
  internalId?: string
  /** Linear has one column for each way of closing. */
  cancelledAt?: string
}

export function layoutOf(headers: string[], mapping: ColumnMapping): Layout {
  const find = finderOf(headers)
  const { title = '', body, id = '' } = mapping
  const isFree = (header?: string): header is string =>
    header !== undefined && !Object.values(mapping).includes(header)
  const stem = title.replace(/ ?\d\d?$/, '')
  const levels = Array.from(
    { length: MAX_LEVELS },
    (_, at) => find(`${stem} ${at + 1}`) ?? [],
  ).flat()
  const isTree = stem !== title && isKnownHeader(stem) && levels.length > 1
  // In any language, Jira puts it right after the key.
  const afterKey = headers[headers.indexOf(id) + 1]
  return {
    titles: isTree ? levels.filter((one) => one === title || isFree(one)) : [title],
    texts: body ? [body, ...SECTION_HEADERS.map(find).filter(isFree)] : [],
    internalId: find('issue id') ?? (id && /\bid\b/i.test(afterKey ?? '') ? afterKey : undefined),
    cancelledAt: find('canceled'),
  }
}

function finderOf(headers: string[]): (name: string) => string | undefined {
  const byName = new Map(headers.toReversed().map((header) => [plainHeader(header), header]))
  return (name) => byName.get(plainHeader(name))
}

/** Unsure if the title is a guess, or if there is no description but a column that could be one. */
export function isSure(
  mapping: ColumnMapping,
  unusedTexts: string[],
  given: ColumnMapping = {},
): boolean {
  if (!mapping.title) return false
  const hasTitle = given.title !== undefined || !VAGUE_TITLES.includes(plainHeader(mapping.title))
  const mayHaveBody = unusedTexts.some((text) => text.trim().split(/\s+/, 7).length > 6)
  return hasTitle && (mapping.body !== undefined || given.body === '' || !mayHaveBody)
}
