import { FolderTree } from 'lucide-react'
import type { ReactNode } from 'react'
import { KeepFresh } from '@/components/data/keep-fresh'
import type { ProjectPaths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { counted } from '@/lib/core/wording'
import type { HistoryStatus } from '@/lib/repository/changes/get-history-status'
import type { RepositoryStatus } from '@/lib/workflows/repository/get-repository-status'

interface NoCodeProps {
  to: ProjectPaths
  repository: RepositoryStatus
  canConnect: boolean
}

export function NoCode({ to, repository, canConnect }: NoCodeProps): ReactNode {
  const { location, error, isSyncing, syncedAt } = repository
  const settings = canConnect && (!location || error) && (
    <ButtonLink href={`${to.settings}#repository`}>
      {location ? 'Open Settings' : 'Connect a repository'}
    </ButtonLink>
  )
  if (!location)
    return (
      <EmptyState icon={FolderTree} title="No repository is connected" actions={settings}>
        With one, this shows which files have entries, which are often fixed and have none, and what
        has drifted.{!canConnect && ' An admin can connect it.'}
      </EmptyState>
    )
  const isReading = !error && (isSyncing || !syncedAt)
  return (
    <EmptyState icon={FolderTree} title="No files yet" actions={settings}>
      {error
        ? `The repository could not be read. ${error}`
        : isReading
          ? 'The repository is being read.'
          : 'The repository has no text files.'}
      {isReading && <KeepFresh />}
    </EmptyState>
  )
}

/** Why fixes and changes may be missing. */
export function HistoryNotice({ history }: { history: HistoryStatus }): ReactNode {
  const { error, remaining, isReading, changeCount } = history
  if (error) return <Callout tone="warn">The history could not be read. {error}</Callout>
  if (!isReading || remaining === 0) return null
  return (
    <Callout>
      The history is being read, newest first
      {remaining !== null && `, with ${counted(remaining, 'change')} to go`}. Some fixes and changes
      may be missing.
      {changeCount === 0 && <KeepFresh />}
    </Callout>
  )
}
