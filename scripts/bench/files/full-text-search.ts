import Database from 'libsql'
import type { IndexedFile } from '@/lib/ranking/files/file-candidate'
import { wordsOf } from '../baselines'
import type { FixedIssue } from './issue-sets'
import type { Follower } from './walk-issues'

/** Plain BM25, by SQLite's FTS5: Porter stems, and a path counted three times. */
export class FullTextSearch implements Follower {
  private readonly database = emptyDatabase()
  private readonly insert = this.database.prepare('INSERT INTO files VALUES (?, ?)')
  private readonly remove = this.database.prepare('DELETE FROM files WHERE rowid = ?')
  private readonly select = this.database.prepare(
    'SELECT path FROM files WHERE files MATCH ? ORDER BY bm25(files, 3, 1) LIMIT 10',
  )
  private readonly rowIds = new Map<string, number | bigint>()

  setFile({ id, path, content }: IndexedFile): void {
    this.rowIds.set(id, this.insert.run(path, content).lastInsertRowid)
  }

  delete(id: string): void {
    if (this.rowIds.has(id)) this.remove.run(this.rowIds.get(id))
    this.rowIds.delete(id)
  }

  search(issue: FixedIssue): string[] {
    const words = wordsOf(issue).map((word) => `"${word}"`)
    const rows = words.length > 0 ? this.select.all(words.join(' OR ')) : []
    return (rows as { path: string }[]).map(({ path }) => path)
  }
}

function emptyDatabase(): Database.Database {
  const database = new Database(':memory:')
  database.exec("CREATE VIRTUAL TABLE files USING fts5(path, content, tokenize = 'porter')")
  return database
}
