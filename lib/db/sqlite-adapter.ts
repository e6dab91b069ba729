import { setImmediate as nextTurn } from 'node:timers/promises'
import { PrismaLibSql } from '@prisma/adapter-libsql'
import Database from 'libsql'
import { LRUCache } from 'lru-cache'
import { takeWriteLock } from './sqlite-lock'

type LibSqlClient = ReturnType<PrismaLibSql['createClient']>
type Connection = Awaited<ReturnType<PrismaLibSql['connect']>>

type Run = (query: Query) => QueryResult

interface Query {
  sql: string
  args: unknown[]
}

interface QueryResult {
  columns: string[]
  columnTypes: string[]
  rows: unknown[][]
  rowsAffected?: number
}

interface Prepared extends Pick<QueryResult, 'columns' | 'columnTypes'> {
  statement: Database.Statement
}

const SQLITE_MAX_PARAMETERS = 32_766
const CACHED_STATEMENTS = 100

/**
 * Prisma's libsql adapter on two lasting connections, one to write and one to read. The stock
 * adapter loses acknowledged writes after a busy database, and leaks descriptors. This leans on
 * its internals, so sqlite-adapter.test.ts must pass after every upgrade of Prisma.
 */
export class SqliteAdapter extends PrismaLibSql {
  constructor(private readonly file: string) {
    super({ url: 'file:unused' })
  }

  /** Stands in for @libsql/client, with only the methods that the adapter calls. */
  override createClient(): LibSqlClient {
    const connection = new Database(this.file)
    connection.exec('PRAGMA busy_timeout=5000; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON')
    // So that purged text does not linger in the file's free pages.
    connection.exec('PRAGMA secure_delete=ON')

    // A 64 MB cache and a 40 MB journal, so that the pages of large indexes are copied less often.
    connection.exec('PRAGMA cache_size=-64000; PRAGMA wal_autocheckpoint=10000')
    const run = statementCache(connection)

    // The adapter's mutex keeps other statements off this connection until commit or rollback.
    const transaction = {
      execute(query: Query): QueryResult {
        // SQLite may roll back by itself, on a full disk; never carry on outside the transaction.
        if (!connection.inTransaction) throw new Error('The transaction is closed')
        return run(query)
      },
      commit(): void {
        try {
          connection.exec('COMMIT')
        } finally {
          transaction.rollback()
        }
      },
      rollback(): void {
        if (connection.inTransaction) connection.exec('ROLLBACK')
      },
    }

    const client = {
      async transaction(): Promise<typeof transaction> {
        await takeWriteLock(connection)
        return transaction
      },
      async execute(query: Query): Promise<QueryResult> {
        // Queries are synchronous, so let other work run between them.
        await nextTurn()
        if (isRead(query.sql)) return run(query)
        await takeWriteLock(connection)
        try {
          const result = transaction.execute(query)
          transaction.commit()
          return result
        } finally {
          transaction.rollback()
        }
      },
      close(): void {
        connection.close()
      },
    }
    return client as unknown as LibSqlClient
  }

  /** Reads outside a transaction get their own connection, so they never queue behind a write. */
  override async connect(): Promise<Connection> {
    const writer = await super.connect()
    const reader = await super.connect()
    const write = writer.queryRaw.bind(writer)
    const disposeWriter = writer.dispose.bind(writer)
    writer.queryRaw = (query) => (isRead(query.sql) ? reader.queryRaw(query) : write(query))
    writer.dispose = () => reader.dispose().then(disposeWriter)
    writer.getConnectionInfo = () => ({
      maxBindValues: SQLITE_MAX_PARAMETERS,
      supportsRelationJoins: false,
    })
    return writer
  }
}

function isRead(sql: string): boolean {
  return /^\s*(SELECT|EXPLAIN|PRAGMA|VACUUM)\b/i.test(sql)
}

/**
 * Keeps the statements that were used last. Preparing one takes as long as most take to run, and it
 * holds its last values in native memory, which the garbage collector does not count.
 */
function statementCache(connection: Database.Database): Run {
  const kept = new LRUCache<string, Prepared>({ max: CACHED_STATEMENTS })
  return ({ sql, args }) => {
    const prepared = kept.get(sql) ?? prepare(connection, sql)
    // One that has failed is not reset, and must not be used again.
    kept.delete(sql)
    const result = execute(prepared, args)
    if (/^(SELECT|INSERT)/.test(sql) && !sql.includes('RETURNING')) kept.set(sql, prepared)
    return result
  }
}

function prepare(connection: Database.Database, sql: string): Prepared {
  const statement = connection.prepare(sql).safeIntegers(true)
  const columns = statement.columns()
  return {
    statement,
    columns: columns.map((column) => column.name),
    columnTypes: columns.map((column) => column.type ?? ''),
  }
}

function execute({ statement, ...shape }: Prepared, args: unknown[]): QueryResult {
  // libsql aborts the process on a boolean parameter.
  const values = args.map((value) => (typeof value === 'boolean' ? Number(value) : value))
  if (shape.columns.length === 0)
    return { ...shape, rows: [], rowsAffected: statement.run(values).changes }
  const rows = statement.raw(true).all(values) as unknown[][]
  return { ...shape, rows: rows.map((row) => row.map(fromSqlValue)) }
}

function fromSqlValue(value: unknown): unknown {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value)
  return value instanceof Uint8Array ? new Uint8Array(value).buffer : value
}
