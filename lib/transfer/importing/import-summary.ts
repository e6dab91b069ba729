import type { ErrorCode } from '@/lib/core/app-error'
import { counted } from '@/lib/core/wording'
import type { Problem } from '@/lib/formats/format'
import type { Question } from '@/lib/formats/questions'

export const OUTCOMES = ['created', 'updated', 'unchanged', 'skipped'] as const
export type Outcome = (typeof OUTCOMES)[number]
/** A proposal counts as the outcome that approving it would have. */
export type Result = Outcome | 'proposed-new' | 'proposed-change'
export const RECORD_TYPES = {
  entry: 'entries',
  issue: 'issues',
  conversation: 'conversations',
} as const
export type RecordType = keyof typeof RECORD_TYPES
export type Counts = Record<Outcome, number>

export interface ImportSummary {
  entries: Counts
  issues: Counts
  conversations: Counts
  /** How many of the new and changed entries wait in Review. */
  proposed: number
  problems: Problem[]
  /** Files that look as if they held knowledge, each with why it was not read. */
  unread: Problem[]
  questions: Question[]
  /** The ids of the conversations that were read, whether they were new or not. */
  conversationIds: string[]
  /** What was found, and where. */
  stores: {
    format: string
    label: string
    path: string
    entries: number
    issues: number
    deletedIssues: number
    conversations: number
  }[]
  /** The first records that are new or changed. */
  changes: {
    type: RecordType
    outcome: Outcome
    isProposed: boolean
    id: string | null
    title: string
  }[]
}

/** The lines that a worker prints, which are also an upload's streamed reply. */
export type ImportEvent =
  | { type: 'progress'; done: number; total: number }
  | { type: 'done'; summary: ImportSummary }
  | { type: 'failed'; code: ErrorCode; message: string }

export function noCounts(): Counts {
  return { created: 0, updated: 0, unchanged: 0, skipped: 0 }
}

export function hasRefusals(summary: ImportSummary): boolean {
  return summary.problems.some(({ severity }) => severity === 'error')
}

/** "3 entries and 12 issues", of those that are new or changed; empty if none is. */
export function describeChanges(summary: ImportSummary): string {
  const { entries, issues, conversations } = countChanges(summary)
  return describeAmounts(entries, issues, conversations)
}

export function countChanges(
  summary: ImportSummary,
): Record<'entries' | 'issues' | 'conversations', number> {
  return {
    entries: countChanged(summary.entries),
    issues: countChanged(summary.issues),
    conversations: countChanged(summary.conversations),
  }
}

export function countChanged({ created, updated }: Counts): number {
  return created + updated
}

export function describeStore({
  entries,
  issues,
  deletedIssues,
  conversations,
}: ImportSummary['stores'][number]): string {
  const deleted = deletedIssues > 0 ? ` (${deletedIssues} deleted: kept, but not listed)` : ''
  return `${describeAmounts(entries, issues, conversations) || 'nothing'}${deleted}`
}

export function describeAmounts(entries: number, issues: number, conversations = 0): string {
  return [
    entries > 0 && counted(entries, 'entry', 'entries'),
    issues > 0 && counted(issues, 'issue'),
    conversations > 0 && counted(conversations, 'conversation'),
  ]
    .filter(Boolean)
    .join(' and ')
}
