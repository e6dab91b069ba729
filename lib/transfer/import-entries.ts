import { hashOf } from '@/lib/core/hash'
import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import {
  changedFields,
  pickContent,
  type ContentField,
  type EntryContent,
} from '@/lib/entries/entry-model'
import { toEntry, type Entry } from '@/lib/entries/stored-entry'
import {
  insertEntries,
  reviseEntry,
  type EntryChanges,
  type NewEntry,
} from '@/lib/entries/write-entries'
import { completeEntry } from '@/lib/formats/complete-entry'
import type { EntryRecord } from '@/lib/formats/format'
import { formatLabel } from '@/lib/formats/layouts'
import type { Write } from '@/lib/projects/write-project'
import {
  findTakenRecords,
  inWrites,
  rememberChange,
  rememberNew,
  type ImportRun,
  type KnownMatch,
  type NewMatch,
  type SourcedStore,
} from './import-run'
import type { Outcome } from './import-summary'
import { identityOf, matchRecords, type Arrival } from './match-records'
import { markOf } from './same-record'

type Completed = Omit<EntryRecord, 'content'> & { content: EntryContent; derived: ContentField[] }

/** Past this, keeping a source's K-number would make every later id unwieldy. */
const MAX_KEPT_NUMBER = 999_999

export async function importEntries(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  const arrivals = stores.flatMap((store) =>
    store.entries.map((record) => arrivalOf(store, record)),
  )
  const fresh: NewMatch<Completed>[] = []
  const changed: KnownMatch<Completed>[] = []
  for (const match of await matchRecords(run.projectId, arrivals, run.warn)) {
    if (match.status === 'new') fresh.push(match)
    else if (match.status === 'superseded') report(run, 'skipped', match)
    else if (match.status === 'unchanged') report(run, 'unchanged', match)
    else changed.push(match)
  }

  // Records with a K-number go first, so that no other takes it.
  fresh.sort((a, b) => Number(a.value.number === undefined) - Number(b.value.number === undefined))
  await inWrites(run, fresh, (batch, write) => createEntries(run, batch, write))
  await inWrites(run, changed, async (batch, write) => {
    for (const match of batch) report(run, await updateEntry(run, match, write), match)
  })
}

function arrivalOf(
  { format, path, origin }: SourcedStore,
  record: EntryRecord,
): Arrival<Completed> {
  const { content, derived } = completeEntry(record)
  const { place, sourceId, createdAt, updatedAt, provenance, confidence, timesApplied, archived } =
    record
  return {
    value: { ...record, content, derived },
    place,
    format,
    store: path,
    identity: identityOf('entry', format, sourceId, content.title),
    sourceId,
    marks: {
      whole: hashOf([
        record.content,
        provenance,
        confidence,
        timesApplied,
        archived,
        createdAt,
        updatedAt,
      ]),
      title: markOf(content.title),
      body: markOf(`${content.body}${content.guidance}`),
      createdAt: markOf(createdAt),
      updatedAt: String(updatedAt?.getTime() ?? ''),
      origin: hashOf(origin),
      content: hashOf(content),
      archived: hashOf(archived !== undefined),
    },
  }
}

async function createEntries(
  run: ImportRun,
  batch: NewMatch<Completed>[],
  write: Write | null,
): Promise<void> {
  const taken = await findTakenRecords(batch)
  for (const match of batch) report(run, taken.has(match.recordId) ? 'unchanged' : 'created', match)
  if (!write) return

  const untaken = batch.filter(({ recordId }) => !taken.has(recordId))
  for (const [format, matches] of groupBy(untaken, (match) => match.format)) {
    const drafts = matches.map(({ value }): NewEntry => ({
      ...sourcedFields(value),
      ...archiveOf(value, write),
      sourceFormat: format,
      sourceId: value.sourceId,
      number: (value.number ?? Infinity) <= MAX_KEPT_NUMBER ? value.number : undefined,
      confidence: value.confidence,
      timesApplied: value.timesApplied,
      createdAt: value.createdAt ?? undefined,
      updatedAt: value.updatedAt ?? undefined,
    }))
    const entries = await insertEntries(write, drafts, {
      action: 'imported',
      reason: `From ${formatLabel(format)}`,
    })
    await rememberNew(
      write,
      matches,
      entries.map(({ id }) => ({ entryId: id })),
    )
  }
}

/** Follows a changed source, unless people have curated the entry. Trust is never overwritten. */
async function updateEntry(
  run: ImportRun,
  match: KnownMatch<Completed>,
  write: Write | null,
): Promise<Outcome> {
  const { known, value, marks, place } = match
  const row = known.targetId && (await db().entry.findUnique({ where: { id: known.targetId } }))
  if (!row) return 'skipped'
  const entry = toEntry(row)

  const textChanged =
    known.marks.content !== marks.content && changedFields(entry, value.content).length > 0
  const objection = textChanged && objectionTo(entry, known.marks.content)
  if (objection) {
    run.warn(
      place,
      `${entry.key} changed in its source, but ${objection}, so Cairn's version was kept.`,
    )
    return 'skipped'
  }

  const isNewlyArchived =
    known.marks.archived !== marks.archived && value.archived && entry.status === 'active'
  if (write && (textChanged || isNewlyArchived)) {
    const changes = {
      ...(textChanged && sourcedFields(value)),
      ...(isNewlyArchived && archiveOf(value, write)),
    }
    await reviseEntry(write, entry, changes, {
      action: 'imported',
      reason: `Changed in ${formatLabel(match.format)}`,
    })
  }
  if (write) await rememberChange(write, match)
  return textChanged || isNewlyArchived ? 'updated' : 'unchanged'
}

function objectionTo(entry: Entry, importedHash?: string): string | null {
  if (entry.status !== 'active') return `it is ${entry.status} in Cairn`
  return hashOf(pickContent(entry)) === importedHash ? null : 'it was also edited in Cairn'
}

function sourcedFields({ content, derived, provenance }: Completed): EntryContent & EntryChanges {
  return { ...content, ...provenance, derived }
}

function archiveOf({ archived }: Completed, write: Write): EntryChanges {
  if (!archived) return {}
  return {
    status: 'archived',
    archiveReason: archived.reason,
    archivedAt: archived.at ?? write.now,
  }
}

function report(run: ImportRun, outcome: Outcome, { sourceId, value }: Arrival<Completed>): void {
  run.report('entry', outcome, { id: sourceId, title: value.content.title })
}
