import { setImmediate as nextTurn } from 'node:timers/promises'
import { CURRENT, toArtifactFiles } from '@/lib/artifacts/read-artifacts'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { toEntry } from '@/lib/entries/stored-entry'
import { proseOf } from '@/lib/formats/reading/artifacts'
import { toIssue } from '@/lib/issues/stored-issue'
import type { ProjectIndex } from './project-index'

const ROWS_PER_QUERY = 250
/** How long indexing may hold the event loop before requests get a turn. */
const SLICE_MS = 15

interface Changed {
  id: string
  changedAt: number
}

interface ChangeQuery {
  where: { projectId: string; changedAt: { gte: number; lte: number }; NOT?: object }
  orderBy: [{ changedAt: 'asc' }, { id: 'asc' }]
  take: number
}

/** Applies the rows written after change `from`, up to change `to`. */
export async function catchUp(
  index: ProjectIndex,
  projectId: string,
  from: number,
  to: number,
): Promise<void> {
  async function replay<Row extends Changed>(
    find: (query: ChangeQuery) => Promise<Row[]>,
    apply: (row: Row) => void,
  ): Promise<void> {
    let last: Changed | undefined
    for (;;) {
      const rows = await find({
        where: {
          projectId,
          changedAt: { gte: last?.changedAt ?? from + 1, lte: to },
          NOT: last && { changedAt: last.changedAt, id: { lte: last.id } },
        },
        orderBy: [{ changedAt: 'asc' }, { id: 'asc' }],
        take: ROWS_PER_QUERY,
      })
      await inSlices(rows, apply)
      if (rows.length < ROWS_PER_QUERY) return
      last = rows.at(-1)
    }
  }

  // Vectors come first, so that a text which has one is never held as waiting.
  const { vectors } = index
  if (vectors) {
    await replay(
      ({ where, ...query }) =>
        db().embedding.findMany({
          ...query,
          where: { ...where, model: vectors.model },
          select: { id: true, changedAt: true, textHash: true, vector: true },
        }),
      (row) => vectors.add(row.textHash, new Int8Array(row.vector)),
    )
  }
  const artifacts = { where: { ...CURRENT, size: { lte: LIMITS.bodyBytes } } }
  await replay(
    (query) => db().entry.findMany({ ...query, include: { artifacts } }),
    (row) => index.setEntry(toEntry(row), proseOf(toArtifactFiles(row.artifacts))),
  )
  const comments = { select: { body: true }, orderBy: { createdAt: 'asc' } } as const
  await replay(
    (query) => db().issue.findMany({ ...query, include: { comments } }),
    (row) =>
      index.setIssue(
        toIssue(row),
        row.comments.map(({ body }) => body),
      ),
  )
  await replay(
    (query) => db().repositoryFile.findMany(query),
    (row) => index.setFile(row),
  )
  await replay(
    (query) => db().tombstone.findMany(query),
    (row) => index.delete(row.id),
  )
}

async function inSlices<Row>(rows: Row[], apply: (row: Row) => void): Promise<void> {
  let sliceStart = performance.now()
  for (const row of rows) {
    apply(row)
    if (performance.now() - sliceStart < SLICE_MS) continue
    await nextTurn()
    sliceStart = performance.now()
  }
}
