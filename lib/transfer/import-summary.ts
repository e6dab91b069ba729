import type { Problem } from '@/lib/formats/format'

export const OUTCOMES = ['created', 'updated', 'unchanged', 'skipped'] as const
export type Outcome = (typeof OUTCOMES)[number]
export type Counts = Record<Outcome, number>

export interface ImportSummary {
  entries: Counts
  issues: Counts
  conversations: Counts
  problems: Problem[]
  /** What was found, and where. */
  stores: { format: string; path: string; entries: number; issues: number; deletedIssues: number }[]
  /** The first records that are new or changed. */
  changes: { type: 'entry' | 'issue'; outcome: Outcome; id: string | null; title: string }[]
}

/** The lines of an upload's streamed reply. */
export type ImportEvent =
  | { type: 'progress'; done: number; total: number }
  | { type: 'done'; summary: ImportSummary }
  | { type: 'failed'; message: string }

export function noCounts(): Counts {
  return { created: 0, updated: 0, unchanged: 0, skipped: 0 }
}

export function hasRefusals(summary: ImportSummary): boolean {
  return summary.problems.some(({ severity }) => severity === 'error')
}
