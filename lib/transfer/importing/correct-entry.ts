import { hashOf } from '@/lib/core/hash'
import type { Entry } from '@/lib/db/records/entry'
import { fieldMark } from '@/lib/formats/entry-state'
import type { EntryChanges } from '@/lib/knowledge/entries/write-entries'
import {
  changedFields,
  CONTENT_FIELDS,
  pickContent,
  withFieldsOf,
  type ContentField,
} from '@/lib/model/entry'
import type { CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'

/** What an earlier release read wrongly, in the fields that people have left as they were imported. */
export function findCorrections(
  entry: Entry,
  { known, value }: KnownMatch<CompletedEntry>,
): EntryChanges {
  const isAsImported = (field: ContentField): boolean =>
    hashOf(entry[field]) === known.marks[fieldMark(field)]
  const isStated = (field: ContentField): boolean => !value.derived.includes(field)
  const isUntouched = hashOf(pickContent(entry)) === known.marks.content
  // What is derived from an edited text is not the file's to correct.
  const taken = CONTENT_FIELDS.filter(
    (field) =>
      isUntouched ||
      (isStated(field)
        ? isAsImported(field) || (entry.derived.includes(field) && value.content[field].length > 0)
        : isAsImported(field) && isAsImported('body')),
  )
  const content = withFieldsOf(value.content, taken, entry)
  const derived = CONTENT_FIELDS.filter((field) =>
    (taken.includes(field) ? value : entry).derived.includes(field),
  )
  const { source } = value.provenance
  const { createdAt } = value
  return {
    ...(changedFields(entry, content).length > 0 && { ...content, derived }),
    ...(source &&
      source !== entry.source &&
      hashOf(entry.source) === known.marks[fieldMark('source')] && { source }),
    ...(createdAt && createdAt.getTime() !== entry.createdAt.getTime() && { createdAt }),
  }
}
