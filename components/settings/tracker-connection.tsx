import { ExternalLink, LoaderCircle } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import {
  disconnectTrackerAction,
  syncTrackerAction,
} from '@/app/projects/[project]/settings/actions'
import { KeepFresh } from '@/components/data/keep-fresh'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import type { ProviderForm, TrackerStatus } from '@/lib/issues/trackers/tracker-status'
import { TrackerForm } from './tracker-form'
import { WebhookSettings } from './webhook-settings'

export function TrackerConnection({
  tracker,
  form,
  origin,
}: {
  tracker: TrackerStatus
  form: ProviderForm
  origin: string
}): ReactNode {
  const { can } = useProject()
  const [isEditing, setIsEditing] = useState(false)
  const { id, label, name, webUrl, isPublic, account, issueCount, syncedAt, isSyncing, error } =
    tracker
  const sync = useProjectAction(syncTrackerAction, { onError: toastError })
  const disconnect = useProjectAction(disconnectTrackerAction, {
    onSuccess: () => toast(`Disconnected ${name}. Its issues stay.`),
    onError: toastError,
  })
  // The token is forgotten, so there is no undoing it.
  const isSure = (): boolean => confirm(`Cairn will forget its token for ${name}. Go on?`)

  return (
    <li aria-label={`${label} ${name}`} className="space-y-3 py-4 first:pt-0 last:pb-0">
      {isSyncing && <KeepFresh />}
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-56">
          <p className="flex flex-wrap items-center gap-2">
            <a
              href={webUrl}
              target="_blank"
              rel="noreferrer"
              className="flex items-center gap-1 font-medium wrap-anywhere hover:underline"
            >
              {name} <ExternalLink className="size-3 shrink-0 text-muted" />
            </a>
            <Badge tone={isPublic ? 'warn' : 'neutral'}>{isPublic ? 'Public' : 'Private'}</Badge>
            {error ? (
              <Badge tone="bad">Failing</Badge>
            ) : (
              syncedAt && <Badge tone="good">Working</Badge>
            )}
          </p>
          <p role="status" className="flex items-center gap-1.5 text-xs text-muted">
            {isSyncing && <LoaderCircle className="size-3 animate-spin" />}
            <span>
              {label}, as {account} · {counted(issueCount, 'issue')}
              {isSyncing
                ? ', syncing…'
                : syncedAt && (
                    <>
                      , synced on <Time value={syncedAt} withTime />
                    </>
                  )}
            </span>
          </p>
        </div>
        {can['issue.import'] && (
          <Button disabled={isSyncing} isBusy={sync.isPending} onClick={() => sync.mutate({ id })}>
            Sync now
          </Button>
        )}
        {can['tracker.connect'] && (
          <>
            <Button onClick={() => setIsEditing(!isEditing)}>Change</Button>
            <Button
              variant="ghost"
              isBusy={disconnect.isPending}
              onClick={() => isSure() && disconnect.mutate({ id, seen: tracker.stamp })}
            >
              Disconnect
            </Button>
          </>
        )}
      </div>
      {error && (
        <Callout tone="warn">{error} Cairn goes on by itself from where it stopped.</Callout>
      )}
      {isEditing && (
        <TrackerForm form={form} tracker={tracker} onClose={() => setIsEditing(false)} />
      )}
      <WebhookSettings tracker={tracker} origin={origin} />
    </li>
  )
}
