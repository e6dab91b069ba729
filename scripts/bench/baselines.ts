import Database from 'libsql'
import MiniSearch from 'minisearch'
import { unique } from '@/lib/core/lists'
import { STOP_WORDS } from '@/lib/ranking/word-lists'
import type { CorpusIssue } from './corpus'

/** The keys of the ten best issues from before the query. */
export type Searcher = (query: CorpusIssue) => string[]

export function wordsOf({ title, body }: Pick<CorpusIssue, 'title' | 'body'>): string[] {
  const words = `${title} ${body}`.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? []
  return unique(words).filter((word) => !STOP_WORDS.has(word))
}

/** Porter stems, any of the query's words less stop words, and the title counted three times. */
export function fts5(issues: CorpusIssue[]): Searcher {
  const database = new Database(':memory:')
  database.exec("CREATE VIRTUAL TABLE issues USING fts5(title, body, tokenize = 'porter')")
  // Rows go in by date, so that "earlier" is a range of row ids, which FTS5 reads quickly.
  const byDate = issues.toSorted((a, b) => a.createdAt - b.createdAt)
  const insert = database.prepare('INSERT INTO issues (rowid, title, body) VALUES (?, ?, ?)')
  database.transaction(() => {
    for (const [row, { title, body }] of byDate.entries()) insert.run(row, title, body)
  })()
  const select = database.prepare(
    'SELECT rowid FROM issues WHERE issues MATCH ? AND rowid <= CAST(? AS INTEGER) ORDER BY bm25(issues, 3, 1) LIMIT 10',
  )
  return (query) => {
    const match = wordsOf(query).map((word) => `"${word}"`)
    const last = byDate.findLastIndex(({ createdAt }) => createdAt < query.createdAt)
    const rows = match.length > 0 ? select.all(match.join(' OR '), last) : []
    return (rows as { rowid: number }[]).map(({ rowid }) => byDate[rowid]!.key)
  }
}

/** Untuned, but for the title counted three times. */
export function miniSearch(issues: CorpusIssue[]): Searcher {
  const index = new MiniSearch({
    idField: 'key',
    fields: ['title', 'body'],
    storeFields: ['createdAt'],
  })
  index.addAll(issues)
  return (query) =>
    index
      .search(wordsOf(query).join(' '), {
        boost: { title: 3 },
        filter: ({ createdAt }) => createdAt < query.createdAt,
      })
      .slice(0, 10)
      .map(({ id }) => id)
}
