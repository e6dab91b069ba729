// A record that has not changed may read otherwise than it did to the release that imported it.
import { hashOf } from '@/lib/core/hash'
import { fieldMark } from '@/lib/formats/entry-state'
import { findHeadings } from '@/lib/markdown/outline'
import type { CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'
import { isFromEarlierReading } from './same-record'

/** Whether its file is as it was, so that what differs is a correction and not the source's news. */
export function isReadAnew({ format, known, marks, value }: KnownMatch<CompletedEntry>): boolean {
  if (!isFromEarlierReading(known.marks)) return false
  if (format !== 'adr') return marks.whole === known.marks.whole
  const body = fieldMark('body')
  if (marks[body] === known.marks[body]) return true
  // A section's heading was taken for the title.
  const [first] = findHeadings(value.content.body)
  return first !== undefined && hashOf(first.title) === known.marks.title
}
