import { hashOf } from '@/lib/core/hash'
import type { ContentField, EntryContent } from '@/lib/entries/entry-model'
import type { EntryChanges } from '@/lib/entries/write-entries'
import { completeEntry } from '@/lib/formats/complete-entry'
import type { EntryRecord } from '@/lib/formats/format'
import type { Write } from '@/lib/projects/write-project'
import type { ImportRun, SourcedStore } from './import-run'
import type { Outcome } from './import-summary'
import { identityOf, type Arrival } from './match-records'
import { markOf } from './same-record'

export type Completed = Omit<EntryRecord, 'content'> &
  Pick<SourcedStore, 'collection'> & { content: EntryContent; derived: ContentField[] }

export function arrivalOf(
  { format, path, origin, collection }: SourcedStore,
  record: EntryRecord,
): Arrival<Completed> {
  const { content, derived } = completeEntry(record)
  const { place, sourceId, createdAt, updatedAt, provenance, confidence, timesApplied, archived } =
    record
  return {
    value: { ...record, content, derived, collection },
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
      provenance: hashOf(provenance),
      archived: hashOf(archived !== undefined),
    },
  }
}

export function archiveOf({ archived }: Completed, write: Write): EntryChanges {
  if (!archived) return {}
  return {
    status: 'archived',
    archiveReason: archived.reason,
    archivedAt: archived.at ?? write.now,
  }
}

export function reportEntry(
  run: ImportRun,
  outcome: Outcome,
  { sourceId, value }: Arrival<Completed>,
): void {
  run.report('entry', outcome, { id: sourceId, title: value.content.title })
}
