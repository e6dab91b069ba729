import { LIMITS } from '@/lib/core/limits'
import { inBatches } from '@/lib/core/lists'
import { yieldToRequests, yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { CURRENT, toArtifactFiles } from '@/lib/db/records/artifact'
import { toEntry } from '@/lib/db/records/entry'
import { toIssue } from '@/lib/db/records/issue'
import type { IssueRow } from '@/lib/db/rows'
import { proseOf } from '@/lib/formats/reading/artifacts'
import { definitionsSchema } from '@/lib/model/definition'
import type { ProjectIndex } from './project-index'

const ROWS_PER_QUERY = 100
const WITH_COMMENTS = {
  comments: { select: { body: true }, orderBy: { createdAt: 'asc' } },
} as const
const WHOLE_CHANGE = {
  files: { select: { path: true, oldPath: true }, orderBy: { path: 'asc' } },
  branchCommits: { select: { commit: true } },
  references: { select: { kind: true, target: true } },
} as const

interface Changed {
  id: string
  changedAt: number
}

interface ChangeQuery {
  where: { projectId: string; changedAt: { gte: number; lte: number }; NOT?: object }
  orderBy: [{ changedAt: 'asc' }, { id: 'asc' }]
  take: number
}

type Replay = <Row extends Changed>(
  find: (query: ChangeQuery) => Promise<Row[]>,
  apply: (row: Row) => Promise<void> | void,
) => Promise<void>

/** Each catches up by itself. Past work is issues, files and changes. */
export type Part = 'entries' | 'past work'

/** Applies one part's rows that were written after change `from`, up to change `to`. */
export async function catchUp(
  index: ProjectIndex,
  part: Part,
  { projectId, from, to }: { projectId: string; from: number; to: number },
): Promise<void> {
  const replay: Replay = async (find, apply) => {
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
      for await (const row of yieldingToRequests(rows)) await apply(row)
      if (rows.length < ROWS_PER_QUERY) return
      last = rows.at(-1)
      await yieldToRequests()
    }
  }

  if (part === 'entries') await replayEntries(index, replay)
  else await replayPastWork(index, replay)
  // In both parts, since either may have read a row just before it was deleted.
  await replay(
    (query) => db().tombstone.findMany(query),
    (row) => index.delete(row.id),
  )
  if (part === 'past work') await settleTemplate(index)
}

async function replayEntries(index: ProjectIndex, replay: Replay): Promise<void> {
  // All vectors come first, so that a text which has one is never held as waiting.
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
}

async function replayPastWork(index: ProjectIndex, replay: Replay): Promise<void> {
  await replay(
    (query) => db().issue.findMany({ ...query, include: WITH_COMMENTS }),
    (row) => setIssue(index, row),
  )
  await replay(
    (query) => db().repositoryFile.findMany(query),
    (row) => index.setFile({ ...row, definitions: definitionsSchema.parse(row.definitions ?? []) }),
  )
  await replay(
    (query) => db().change.findMany({ ...query, include: WHOLE_CHANGE }),
    (row) => index.setChange({ ...row, merged: row.branchCommits }),
  )
}

/** Reads again the issues with a line that has become the template's, or has ceased to be. */
async function settleTemplate(index: ProjectIndex): Promise<void> {
  for (let outdated; (outdated = index.template.settle()).length > 0;) {
    for (const ids of inBatches(outdated, ROWS_PER_QUERY)) {
      const rows = await db().issue.findMany({ where: { id: { in: ids } }, include: WITH_COMMENTS })
      for await (const row of yieldingToRequests(rows)) await setIssue(index, row)
      for (const id of ids) if (!rows.some((row) => row.id === id)) index.delete(id)
    }
  }
}

function setIssue(
  index: ProjectIndex,
  row: IssueRow & { comments: { body: string }[] },
): Promise<void> {
  return index.setIssue(
    toIssue(row),
    row.comments.map(({ body }) => body),
  )
}
