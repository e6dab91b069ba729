import { setTimeout as sleep } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { asJson, type Prisma } from '@/lib/db/rows'
import type { JsonObject, ProblemLog } from '@/lib/formats/format'
import type { Store } from '@/lib/formats/read-files'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { Outcome } from './import-summary'
import type { Arrival, Known, Match } from './match-records'

/** Small enough that other writers never wait long for the project's lock. */
const RECORDS_PER_WRITE = 250
const PAUSE_BETWEEN_WRITES_MS = 5

/** What the entry and issue importers share. A dry run is the same run with no `access`. */
export interface ImportRun {
  /** Null for a dry run into a project that does not exist yet. */
  projectId: string | null
  projectKey: string
  access: Access<'issue.import'> | null
  /** Entries become proposals. */
  isForReview: boolean
  warn: ProblemLog['warn']
  report(
    type: 'entry' | 'issue',
    outcome: Outcome,
    record: { id: string | null; title: string },
  ): void
}

export type SourcedStore = Store & { origin: string }

export type NewMatch<Value> = Extract<Match<Value>, { status: 'new' }>
export type KnownMatch<Value> = Extract<Match<Value>, { known: Known }>

type WithOriginal = { original: JsonObject }

/** Calls `work` for each batch: inside a transaction, or in a dry run with no `write`. */
export async function inWrites<Item>(
  { access }: ImportRun,
  items: Item[],
  work: (batch: Item[], write: Write | null) => Promise<void>,
): Promise<void> {
  for (const batch of inBatches(items, RECORDS_PER_WRITE)) {
    if (!access) await work(batch, null)
    else {
      await writeProject(access, (write) => work(batch, write))
      await sleep(PAUSE_BETWEEN_WRITES_MS)
    }
  }
}

/** The ids of the new records that another import has stored since this one was planned. */
export async function findTakenRecords(batch: NewMatch<unknown>[]): Promise<Set<string>> {
  const rows = await db().sourceRecord.findMany({
    where: { id: { in: batch.map(({ recordId }) => recordId) } },
    select: { id: true },
  })
  return new Set(rows.map(({ id }) => id))
}

export async function rememberNew(
  write: Write,
  batch: NewMatch<WithOriginal>[],
  targets: ({ entryId: string } | { issueId: string } | { proposalId: string })[],
): Promise<void> {
  await db().sourceRecord.createMany({
    data: batch.map((match, at) => ({
      ...snapshotOf(write, match),
      ...targets[at],
      id: match.recordId,
      projectId: write.projectId,
      format: match.format,
      store: match.store,
      identity: match.identity,
    })),
  })
}

export async function rememberChange(
  write: Write,
  match: KnownMatch<WithOriginal>,
  proposalId?: string,
): Promise<void> {
  await db().sourceRecord.update({
    where: { id: match.known.id },
    data: { ...snapshotOf(write, match), proposalId },
  })
}

function snapshotOf(
  write: Write,
  { marks, value }: Arrival<WithOriginal>,
): Pick<Prisma.SourceRecordCreateManyInput, 'marks' | 'original' | 'importedAt'> {
  return { marks, original: asJson(value.original), importedAt: write.now }
}
