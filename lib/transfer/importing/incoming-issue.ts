import { hashOf } from '@/lib/core/hash'
import type { Marks } from '@/lib/db/records/source'
import { withFittingTitle } from '@/lib/formats/complete-entry'
import type { IssueRecord } from '@/lib/formats/format'
import type { WrittenField } from '@/lib/formats/issue-marks'
import type { EditableField, IssueContent } from '@/lib/model/issue'
import type { SourcedStore } from '../sources/read-sources'
import { redactLike } from '../unredact'
import { identityOf, type IncomingRecord } from './match-records'
import { markOf } from './same-record'

export function toIncomingIssue(
  { format, path, origin, root }: Pick<SourcedStore, 'format' | 'path' | 'origin' | 'root'>,
  record: IssueRecord,
): IncomingRecord<IssueRecord> {
  const content = withFittingTitle(record.content)
  const { place, sourceId, createdAt, updatedAt, closedAt, comments, original, attachments } =
    record
  const { state, duplicateOf } = record
  const whole = [content, createdAt, updatedAt, closedAt, comments, original, attachments]
  return {
    value: { ...record, content },
    place,
    format,
    store: path,
    identity: identityOf('issue', format, sourceId, content.title),
    sourceId,
    marks: {
      ...marksOfFields(content),
      whole: hashOf(state || duplicateOf ? [...whole, state, duplicateOf] : whole),
      ...(state && { state }),
      createdAt: markOf(createdAt),
      updatedAt: String(updatedAt?.getTime() ?? ''),
      origin: hashOf(origin),
      ...(root && { root }),
    },
  }
}

/** Set on a field that its source changed while Cairn kept its own, and so never took in. */
export const untakenMark = (field: WrittenField): string => `untaken:${field}`

/** Whether a source's field is as at its last import, when other words may have counted as secrets. */
export function isUnchangedSince(
  field: WrittenField,
  theirs: IssueContent,
  marks: Marks,
  stored: IssueContent,
): boolean {
  const redactedAsThen = {
    ...theirs,
    title: redactLike(theirs.title, stored.title),
    body: redactLike(theirs.body, stored.body),
  }
  return [theirs, redactedAsThen].some((content) => {
    const now: Record<string, string> = marksOfFields(content)
    return field in now && now[field] === marks[field]
  })
}

/** Whether it is, and Cairn took it in then. */
export function isAsImported(
  field: WrittenField,
  theirs: IssueContent,
  marks: Marks,
  stored: IssueContent,
): boolean {
  return !marks[untakenMark(field)] && isUnchangedSince(field, theirs, marks, stored)
}

function marksOfFields({
  title,
  body,
  status,
  type,
  labels,
}: IssueContent): Record<EditableField, string> {
  return { title: markOf(title), body: markOf(body), status, type, labels: hashOf(labels) }
}
