import type { Quote } from '@/lib/ranking/quoting/quote'
import type { EndedIssue } from './ended-issues'
import type { QuotedEntry } from './quoted-entries'
import type { Relation } from './related-work'

export type Relevance = 'high' | 'medium' | 'low'

/** How many characters a quote may have, from the fullest form of an item to the shortest. */
export const QUOTE_LENGTHS = [1100, 850, 650, 500, 380, 260, 160]

export type BriefEntry = QuotedEntry & {
  group: 'patterns' | 'errors'
  /** The trouble that the entry was written for. */
  situation: string
  /** The paths and names of files that the issue has. */
  issueFiles: string[]
  quoteWithin(length: number): Quote
  /** Something else that the entry tells its reader to do, which this quote leaves out. */
  precautionBeside(quote: Quote): string
}

export type BriefIssue = EndedIssue & {
  group: 'similar'
  /** How it is linked to the brief's own issue. `duplicate` is for one that was closed in favour of that. */
  relation: Relation | 'duplicate' | null
}

export type BriefItem = (BriefEntry | BriefIssue) & {
  relevance: Relevance
  /** One of QUOTE_LENGTHS. */
  length: number
}

/** Below this, an item gives up what is said beside its quote. */
export function hasRoomForMore({ length }: BriefItem): boolean {
  return length >= 380
}

/** In its shortest form an item has a cut title, and no more than a line. */
export function isShortest({ length }: BriefItem): boolean {
  return length === QUOTE_LENGTHS.at(-1)
}

export function atLength(item: BriefItem, length: number): BriefItem {
  return item.group === 'similar'
    ? { ...item, length }
    : { ...item, length, quote: item.quoteWithin(length) }
}
