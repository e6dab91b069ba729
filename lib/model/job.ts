import { z } from 'zod'

export const jobStatusSchema = z.enum(['waiting', 'running', 'done', 'failed', 'cancelled'])
export type JobStatus = z.infer<typeof jobStatusSchema>

/** Each has one definition, which lib/workflows/background/all-jobs.ts must list. */
export type JobKind =
  | 'check-project'
  | 'check-revised'
  | 'read-history'
  | 'finish-upgrade'
  | 'renew-after-review'
  | 'sync-tracker'
  | 'read-deliveries'
  | 'triage-issues'
  | 'publish-by-rule'
  | 'distil-closed'
  | 'embed'
  | 'embed-changes'
  | 'distill'
  | 'distill-with-model'
  | 'learn'
  | 'learn-with-model'
  | 'tidy'
  | 'propose-update'
  | 'judge-hits'
  | 'judge-opened'
  | 'find-secrets'
  | 'rescan-after-purge'
  | 'prune-events'
