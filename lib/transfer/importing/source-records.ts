// What Cairn remembers of each record that it has imported.
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { insertRows } from '@/lib/db/insert-rows'
import { attachmentsSchema, marksSchema } from '@/lib/db/records/source'
import { asJson, type Prisma } from '@/lib/db/rows'
import type { JsonObject } from '@/lib/formats/format'
import type { Write } from '@/lib/projects/write-project'
import type { IncomingRecord, KnownMatch, NewMatch } from './match-records'

type WithOriginal = { original: JsonObject; attachments?: JsonObject[] }

/** The ids of the new records that another import has stored since this one was planned. */
export async function findTakenRecords(batch: NewMatch<unknown>[]): Promise<Set<string>> {
  const rows = await db().sourceRecord.findMany({
    where: { id: { in: batch.map(({ recordId }) => recordId) } },
    select: { id: true },
  })
  return new Set(rows.map(({ id }) => id))
}

/** Whether another import has taken this change since this one was planned. */
export async function wasImportedMeanwhile({
  known,
}: Pick<KnownMatch<unknown>, 'known'>): Promise<boolean> {
  const row = await db().sourceRecord.findUnique({
    where: { id: known.id },
    select: { marks: true },
  })
  return (row && marksSchema.parse(row.marks).whole) !== known.marks.whole
}

export async function rememberNew(
  write: Write,
  batch: NewMatch<WithOriginal>[],
  targets: ({ entryId: string } | { issueId: string } | { proposalId: string })[],
): Promise<void> {
  await insertRows(
    'SourceRecord',
    batch.map((match, at) => ({
      ...snapshotOf(write, match),
      ...targets[at],
      id: match.recordId,
      projectId: write.projectId,
      format: match.format,
      store: match.store,
      identity: match.identity,
    })),
  )
}

export async function rememberChange(
  write: Write,
  match: KnownMatch<WithOriginal>,
  proposalId?: string,
): Promise<void> {
  await db().sourceRecord.update({
    where: { id: match.known.id },
    data: {
      ...snapshotOf(write, match),
      id: match.newRecordId,
      identity: match.identity,
      // It has moved, as from another worktree into the repository.
      store: match.format === 'adr' || match.known.marks.takenOut ? match.store : undefined,
      proposalId,
    },
  })
}

/** A file of changes holds only the new ones. */
export async function withEarlierAttachments(
  recordId: string,
  attachments: JsonObject[],
): Promise<JsonObject[]> {
  const record = await db().sourceRecord.findUniqueOrThrow({
    where: { id: recordId },
    select: { attachments: true },
  })
  const all = [...attachmentsSchema.parse(record.attachments ?? []), ...attachments]
  return [...new Map(all.map((attachment) => [hashOf(attachment), attachment])).values()]
}

function snapshotOf(
  write: Write,
  { marks, value }: IncomingRecord<WithOriginal>,
): Pick<Prisma.SourceRecordCreateManyInput, 'marks' | 'original' | 'attachments' | 'importedAt'> {
  const attachments = value.attachments?.length ? asJson(value.attachments) : undefined
  return { marks, original: JSON.stringify(value.original), attachments, importedAt: write.now }
}
