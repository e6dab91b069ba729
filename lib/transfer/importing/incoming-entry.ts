import { hashOf } from '@/lib/core/hash'
import { counted } from '@/lib/core/wording'
import { completeEntry } from '@/lib/formats/complete-entry'
import { asStated, marksOf, stateOfRecord, type FieldMarks } from '@/lib/formats/entry-state'
import type { ArtifactFile, EntryRecord } from '@/lib/formats/format'
import { formatNamed } from '@/lib/formats/formats'
import type { EntryChanges } from '@/lib/knowledge/entries/write-entries'
import type { ContentField, EntryContent } from '@/lib/model/entry'
import type { Write } from '@/lib/projects/write-project'
import type { SourcedStore } from '../sources/read-sources'
import type { ImportContext } from './import-context'
import type { Result } from './import-summary'
import { identityOf, type IncomingRecord } from './match-records'
import { markOf, READING } from './same-record'

export type CompletedEntry = Omit<EntryRecord, 'content'> &
  Pick<SourcedStore, 'collection'> & {
    content: EntryContent
    derived: ContentField[]
    artifacts: ArtifactFile[]
  }

export function toIncomingEntry(
  { artifactLimit, warn }: Pick<ImportContext, 'artifactLimit' | 'warn'>,
  { format, path, origin, collection }: SourcedStore,
  given: EntryRecord,
): IncomingRecord<CompletedEntry> {
  const { place, sourceId, createdAt, updatedAt, original, artifacts: all = [] } = given
  if (all.length > artifactLimit) {
    const rest = counted(all.length - artifactLimit, 'was', 'were')
    warn(
      place,
      `An entry holds at most ${artifactLimit} artifacts, so ${rest} left out. A lead can raise that in Settings.`,
    )
  }
  const record = { ...given, artifacts: all.slice(0, artifactLimit) }
  const { content, derived } = completeEntry(record)
  const fieldMarks = marksOfRecord(record, { content, derived })
  return {
    value: { ...record, content, derived, collection },
    place,
    format,
    store: path,
    identity: identityOf('entry', format, sourceId, content.title),
    sourceId,
    marks: {
      ...fieldMarks,
      whole: hashOf([fieldMarks, createdAt, updatedAt, original]),
      title: markOf(content.title),
      body: markOf(`${content.body}${content.guidance}`),
      createdAt: markOf(createdAt),
      updatedAt: String(updatedAt?.getTime() ?? ''),
      origin: hashOf(origin),
      content: hashOf(content),
      context: given.isOutOfContext ? 'absent' : 'present',
      reading: READING,
      held: given.reviewReason ? 'yes' : '',
    },
  }
}

/** The marks of what a record states, in the form in which Cairn would store it. */
export function marksOfRecord(
  record: EntryRecord,
  { content, derived } = completeEntry(record),
): FieldMarks {
  return marksOf(asStated({ ...stateOfRecord(record), ...content }, derived), record.artifacts)
}

export function needsReview(
  context: ImportContext,
  { format, value }: IncomingRecord<CompletedEntry>,
): boolean {
  return context.isForReview || Boolean(formatNamed(format).isAlwaysReviewed ?? value.reviewReason)
}

export function archiveOf({ archived }: CompletedEntry, write: Write): EntryChanges {
  if (!archived) return {}
  return {
    status: 'archived',
    archiveCause: 'source',
    archiveReason: archived.reason,
    archivedAt: archived.at ?? write.now,
  }
}

/** A doubt from a source is like a person's report: no check clears it. */
export function doubtOf({ unverifiedReason }: CompletedEntry): EntryChanges {
  return unverifiedReason ? { doubts: [{ kind: 'imported', text: unverifiedReason }] } : {}
}

export function reportEntry(
  context: ImportContext,
  result: Result,
  { sourceId, value }: IncomingRecord<CompletedEntry>,
): void {
  context.report('entry', result, { id: sourceId, title: value.content.title })
}
