import { distillJob, distillWithModelJob } from '@/lib/distill/distill-conversation'
import { learnJob, learnWithModelJob } from '@/lib/distill/history/learn-from-history'
import { tidyJob } from '@/lib/distill/tidy-library'
import { syncTrackerJob } from '@/lib/issues/trackers/sync-tracker'
import { readDeliveriesJob } from '@/lib/issues/trackers/webhooks/read-deliveries'
import type { Job } from '@/lib/jobs/job'
import { proposeUpdateJob } from '@/lib/knowledge/drift/propose-update'
import { renewAfterReview } from '@/lib/knowledge/entries/renew-derived'
import type { JobKind } from '@/lib/model/job'
import { judgeHitsJob } from '@/lib/outputs/judging/judge-hits'
import { judgeOpened } from '@/lib/outputs/judging/judge-opened'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { embedChanges, embedJob } from '@/lib/search/embed-jobs'
import { pruneEventsJob } from '@/lib/workflows/activity/prune-events'
import { checkProjectJob } from '@/lib/workflows/repository/check-project'
import { checkRevised } from '@/lib/workflows/repository/check-revised'
import { findSecretsJob, rescanAfterPurge } from '@/lib/workflows/stored-secrets/scan-project'
import { distilClosed } from '@/lib/workflows/triage/distil-closed'
import { publishByRuleJob } from '@/lib/workflows/triage/publish-by-rule'
import { triageIssues } from '@/lib/workflows/triage/triage-issues'
import { finishUpgradeJob } from './finish-upgrade'

/** A kind that is missing here does not compile. */
const BY_KIND: { [Kind in JobKind]: Job<Kind> } = {
  'check-project': checkProjectJob,
  'check-revised': checkRevised,
  'read-history': readHistoryJob,
  'finish-upgrade': finishUpgradeJob,
  'renew-after-review': renewAfterReview,
  'sync-tracker': syncTrackerJob,
  'read-deliveries': readDeliveriesJob,
  'triage-issues': triageIssues,
  'publish-by-rule': publishByRuleJob,
  'distil-closed': distilClosed,
  embed: embedJob,
  'embed-changes': embedChanges,
  distill: distillJob,
  'distill-with-model': distillWithModelJob,
  learn: learnJob,
  'learn-with-model': learnWithModelJob,
  tidy: tidyJob,
  'propose-update': proposeUpdateJob,
  'judge-hits': judgeHitsJob,
  'judge-opened': judgeOpened,
  'find-secrets': findSecretsJob,
  'rescan-after-purge': rescanAfterPurge,
  'prune-events': pruneEventsJob(() => ALL_JOBS),
}

export const ALL_JOBS: Job[] = Object.values(BY_KIND)
