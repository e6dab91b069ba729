import type { ReactNode } from 'react'
import { KeepFresh } from '@/components/data/keep-fresh'
import type { ProjectPaths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { counted } from '@/lib/core/wording'
import type { RepositoryStatus } from '@/lib/workflows/repository/get-repository-status'
import { HistoryProgress } from './history-progress'

interface FirstReadingProps {
  to: ProjectPaths
  repository: RepositoryStatus
  hasIssues: boolean
}

/** Follows a newly connected repository as it is read, and leads on to a preview. */
export function FirstReading({ to, repository, hasIssues }: FirstReadingProps): ReactNode {
  const { location, fileCount, isSyncing, history } = repository
  const error = repository.error ?? history.error
  const isReading = isSyncing || history.isReading
  const settings = <ButtonLink href={`${to.settings}#repository`}>Open the settings</ButtonLink>
  return (
    <div className="space-y-5">
      {/* A failed reading is tried again by itself. */}
      {(isReading || error) && <KeepFresh />}
      <div role="status" className="space-y-1.5">
        <h2 className="text-base font-semibold">
          {isReading
            ? 'Reading the repository…'
            : error
              ? 'Reading has stopped'
              : 'The repository is read'}
        </h2>
        <p className="font-mono text-xs wrap-anywhere text-muted">{location}</p>
        <p>{isSyncing && fileCount === 0 ? 'Fetching its files…' : counted(fileCount, 'file')}</p>
        <HistoryProgress history={history} />
      </div>
      {error && (
        <Callout tone="bad" action={settings}>
          {error}
        </Callout>
      )}
      <p className="text-muted">
        Describe something that you mean to do, and see what Cairn finds for it.
        {isReading && ' You need not wait: a preview uses what has been read so far.'}
      </p>
      <div className="flex flex-wrap gap-2">
        <ButtonLink href={`${to.playground}?tab=related`} variant="primary" size="medium">
          Try a preview
        </ButtonLink>
        <ButtonLink href={hasIssues ? to.issues : to.import} size="medium">
          {hasIssues ? 'Open the issues' : 'Import issues'}
        </ButtonLink>
      </div>
    </div>
  )
}
