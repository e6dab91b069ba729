import type { Write } from '@/lib/projects/write-project'
import type { HistorySource } from './open-history'

/** Few enough that a write holds up no page for long. */
export const CHANGES_PER_WRITE = 100

/** One run of the job that reads the history. */
export interface Reading {
  projectId: string
  source: HistorySource
  /** Ends the run if it was overtaken, or if another repository has been connected. */
  write(work: (write: Write) => Promise<unknown>): Promise<unknown>
}
