import { LIMITS, sizeLimit } from '@/lib/core/limits'
import type { EntryRecord, IssueRecord } from '../format'
import { UnreadableError } from './unreadable-error'

/** Every reader passes its entries through this, inside `log.record`. */
export function checkedEntry(record: EntryRecord): EntryRecord {
  const { title, summary, body, appliesWhen, guidance, signature, keywords } = record.content
  const texts = [title, summary, body, appliesWhen, guidance, signature]
  if (!texts.some((text) => text?.trim()) && !record.artifacts?.length) {
    throw new UnreadableError('This entry has no title and no text.')
  }
  checkSizes(texts, keywords ?? [])
  return record
}

/** Every reader passes its issues through this, inside `log.record`. */
export function checkedIssue(record: IssueRecord): IssueRecord {
  const { title, body, labels } = record.content
  if (record.sourceId === null && !title) {
    throw new UnreadableError('This issue has neither an id nor a title.')
  }
  if ((record.sourceId?.length ?? 0) > LIMITS.issueKeyLength) {
    throw new UnreadableError(`An issue's id is at most ${LIMITS.issueKeyLength} characters.`)
  }
  checkSizes([title, body], labels)
  return record
}

function checkSizes(texts: (string | undefined)[], tags: string[]): void {
  if (texts.some((text) => Buffer.byteLength(text ?? '') > LIMITS.bodyBytes)) {
    throw new UnreadableError(
      `A body is at most ${sizeLimit('bodyBytes')}, and this one is larger.`,
    )
  }
  if (tags.some((tag) => tag.length > LIMITS.tagLength)) {
    throw new UnreadableError(`A keyword or label is at most ${LIMITS.tagLength} characters.`)
  }
}
