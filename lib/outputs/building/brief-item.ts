import type { Quote } from '@/lib/ranking/quoting/quote'
import type { ChangeSelection } from './described-changes'
import type { EndedIssue } from './ended-issues'
import type { FixedIssue } from './issue-fixes'
import type { QuotedEntry } from './quoted-entries'
import type { Relation } from './related-issues'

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

export type BriefIssue = EndedIssue &
  FixedIssue & {
    group: 'similar'
    /** How it is linked to the brief's own issue. `duplicate` is for one that was closed in favour of that. */
    relation: Relation | 'duplicate' | null
  }

/** It stands last among the similar work. */
export type BriefChange = ChangeSelection & { group: 'change' }

export type BriefItem = (BriefEntry | BriefIssue | BriefChange) & {
  relevance: Relevance
  /** One of QUOTE_LENGTHS. */
  length: number
}

export function isEntry(item: BriefItem): item is BriefItem & BriefEntry {
  return 'entry' in item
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
  if (isEntry(item)) return { ...item, length, quote: item.quoteWithin(length) }
  const cut = { ...item, length }
  return cut.group === 'similar' && isShortest(cut) ? { ...cut, fix: undefined } : cut
}
