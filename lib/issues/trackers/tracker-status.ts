import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { NOT_DELETED } from '@/lib/model/issue'
import { TRACKER_PROVIDERS } from './providers'
import { jobsOf, listTrackers, stampOf, type StoredTracker } from './stored-tracker'
import type { FormField, TrackerDetails } from './tracker'
import { getWebhookStatus, type WebhookStatus } from './webhooks/webhook-settings'

export interface TrackerStatus extends Omit<TrackerDetails, 'source'> {
  id: string
  provider: string
  label: string
  settings: object
  account: string
  issueCount: number
  syncedAt: Date | null
  isSyncing: boolean
  error: string | null
  /** Changes with the connection's settings. A change names the one that it saw, or '' for none. */
  stamp: string
  webhook: WebhookStatus
}

export interface ProviderForm {
  provider: string
  label: string
  fields: FormField[]
}

export const PROVIDER_FORMS: ProviderForm[] = Object.entries(TRACKER_PROVIDERS).map(
  ([provider, { label, fields }]) => ({ provider, label, fields }),
)

export async function listTrackerStatuses(access: Access): Promise<TrackerStatus[]> {
  const trackers = await listTrackers(access.project.id)
  return Promise.all(trackers.map((tracker) => statusOf(access, tracker)))
}

async function statusOf(access: Access, tracker: StoredTracker): Promise<TrackerStatus> {
  const { id, projectId, provider, label, name, webUrl, isPublic, audience, account } = tracker
  const [job, issueCount] = await Promise.all([
    db().job.findFirst({ where: { ...jobsOf(tracker), kind: 'sync-tracker' } }),
    db().issue.count({ where: { projectId, trackerSource: tracker.source, ...NOT_DELETED } }),
  ])
  return {
    id,
    provider,
    label,
    name,
    webUrl,
    isPublic,
    audience,
    account,
    settings: { ...tracker.settings, name },
    syncedAt: tracker.syncedAt,
    issueCount,
    isSyncing: job?.status === 'waiting' || job?.status === 'running',
    error: job?.error ?? null,
    stamp: stampOf(tracker),
    webhook: await getWebhookStatus(access, tracker),
  }
}
