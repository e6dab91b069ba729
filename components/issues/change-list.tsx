import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import { shortCommit } from '@/lib/model/change'
import type { IssueChange, IssueChanges } from '@/lib/repository/changes/issue-changes'

interface ChangeListProps {
  to: ProjectPaths
  changes: IssueChanges
}

export function ChangeList({ to, changes: { shown, total } }: ChangeListProps): ReactNode {
  if (total === 0) return null
  return (
    <section>
      <SectionLabel>
        {total > shown.length ? `The newest ${shown.length} of ${total} changes` : 'Changes'}
      </SectionLabel>
      <ul aria-label="Changes" className="divide-y rounded-lg border">
        {shown.map((change) => (
          <ChangeItem key={change.id} to={to} change={change} />
        ))}
      </ul>
    </section>
  )
}

function ChangeItem({ to, change }: { to: ProjectPaths; change: IssueChange }): ReactNode {
  const { commit, paths, fileCount, revertedBy } = change
  return (
    <li className="space-y-1 px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Link
          dir="auto"
          prefetch={false}
          href={to.change(commit)}
          className="font-medium wrap-anywhere hover:underline"
        >
          {change.title}
        </Link>
        {change.position === null ? (
          <Badge>Not merged</Badge>
        ) : (
          change.closes && !revertedBy && <Badge>Fixes this issue</Badge>
        )}
        {revertedBy && (
          <Badge>
            {change.isPartlyReverted ? 'Partly reverted' : 'Reverted'} by {shortCommit(revertedBy)}
          </Badge>
        )}
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        <code title={commit}>{shortCommit(commit)}</code> · <bdi>{change.author}</bdi> ·{' '}
        <Time value={change.committedAt} />
        {change.pullRequest && ` · Pull request #${change.pullRequest}`}
        {change.branch && ` · Branch ${change.branch}`}
      </p>
      {paths.length > 0 && (
        <p className="font-mono text-xs wrap-anywhere text-muted">
          {paths.join(', ')}
          {fileCount > paths.length && ` and ${counted(fileCount - paths.length, 'more file')}`}
        </p>
      )}
    </li>
  )
}
