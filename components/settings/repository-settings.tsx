'use client'

import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import {
  connectRepositoryAction,
  disconnectRepositoryAction,
  syncRepositoryAction,
} from '@/app/projects/[project]/settings/actions'
import { KeepFresh } from '@/components/data/keep-fresh'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { HistoryProgress } from '@/components/import/history-progress'
import { Problems } from '@/components/import/problems'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Time } from '@/components/ui/time'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { counted } from '@/lib/core/wording'
import type { RepositoryStatus } from '@/lib/workflows/repository/get-repository-status'
import { SettingsSection } from './settings-section'

export function RepositorySettings({ repository }: { repository: RepositoryStatus }): ReactNode {
  const { can } = useProject()
  const connect = useProjectAction(connectRepositoryAction)
  const { location, branch, fileCount } = repository

  return (
    <SettingsSection
      id="repository"
      title="Repository"
      description="Each minute its knowledge is imported and entries are checked against it. Reports name its files, which every member can read."
    >
      {location && (
        <Connected
          repository={repository}
          onUndoDisconnect={() => connect.mutate({ location, branch: branch ?? '', seen: '' })}
        />
      )}
      {location && connect.error && <Callout tone="bad">{connect.error.message}</Callout>}
      {location && repository.problems.length > 0 && <Problems problems={repository.problems} />}
      {!location && fileCount > 0 && (
        <p className="text-muted">
          This sample comes with {counted(fileCount, 'file')}. Connecting a checkout replaces them.
        </p>
      )}
      {!location && !can['repository.connect'] && (
        <p className="text-muted">No repository is connected. Only an admin can connect one.</p>
      )}
      {!location && can['repository.connect'] && (
        <Form
          className="flex flex-wrap items-start gap-3"
          onSubmit={(value) =>
            connect.mutate({ location: value('location'), branch: value('branch'), seen: '' })
          }
        >
          <Field
            label="Path on the server, or URL"
            error={connect.error?.message}
            className="flex-1 basis-52"
          >
            <Input
              name="location"
              required
              placeholder="/srv/checkouts/shop"
              className="font-mono text-xs"
            />
          </Field>
          <Field label="Branch" className="w-36">
            <Input name="branch" placeholder="Its default" className="font-mono text-xs" />
          </Field>
          <Button type="submit" size="medium" className="mt-6.5" isBusy={connect.isPending}>
            Connect
          </Button>
        </Form>
      )}
    </SettingsSection>
  )
}

function Connected({
  repository,
  onUndoDisconnect,
}: {
  repository: RepositoryStatus
  onUndoDisconnect(): void
}): ReactNode {
  const { can } = useProject()
  const { location, branch, fileCount, syncedAt, isSyncing, history } = repository
  const error = repository.error ?? history.error
  const sync = useProjectAction(syncRepositoryAction, { onError: toastError })
  const disconnect = useProjectAction(disconnectRepositoryAction, {
    onSuccess: () => toastWithUndo('Disconnected the repository', onUndoDisconnect),
    onError: toastError,
  })

  return (
    <div className="flex flex-wrap items-center gap-2">
      {(isSyncing || history.isReading) && <KeepFresh />}
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-mono text-xs leading-5 font-medium wrap-anywhere">
          {location}
          {branch && ` (${branch})`}
        </p>
        <p role="status" className="flex items-center gap-1.5 text-xs text-muted">
          {isSyncing && <LoaderCircle className="size-3 animate-spin" />}
          <span>
            {counted(fileCount, 'file')}
            {isSyncing
              ? ', reading…'
              : syncedAt && (
                  <>
                    , read on <Time value={syncedAt} withTime />
                  </>
                )}
          </span>
        </p>
        <HistoryProgress history={history} className="text-xs text-muted" />
      </div>
      {can['settings.manage'] && (
        <Button disabled={isSyncing} isBusy={sync.isPending} onClick={() => sync.mutate({})}>
          Read again
        </Button>
      )}
      {can['repository.connect'] && (
        <Button
          variant="ghost"
          isBusy={disconnect.isPending}
          onClick={() => disconnect.mutate({ seen: repository.stamp })}
        >
          Disconnect
        </Button>
      )}
      {error && (
        <Callout tone="bad" className="mt-1 w-full">
          {error}
        </Callout>
      )}
    </div>
  )
}
