import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import type { IssueChange, IssueChanges } from '@/lib/repository/changes/issue-changes'

const shortId = (commit: string): string => commit.slice(0, 7)

export function ChangeList({ changes: { shown, total } }: { changes: IssueChanges }): ReactNode {
  if (total === 0) return null
  return (
    <section>
      <SectionLabel>
        {total > shown.length ? `The newest ${shown.length} of ${total} changes` : 'Changes'}
      </SectionLabel>
      <ul aria-label="Changes" className="divide-y rounded-lg border">
        {shown.map((change) => (
          <ChangeItem key={change.id} change={change} />
        ))}
      </ul>
    </section>
  )
}

function ChangeItem({ change }: { change: IssueChange }): ReactNode {
  const { commit, paths, fileCount, revertedBy } = change
  return (
    <li className="space-y-1 px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span dir="auto" className="font-medium wrap-anywhere">
          {change.title}
        </span>
        {change.position === null ? (
          <Badge>Not merged</Badge>
        ) : (
          change.closes && !revertedBy && <Badge>Fixes this issue</Badge>
        )}
        {revertedBy && (
          <Badge>
            {change.isPartlyReverted ? 'Partly reverted' : 'Reverted'} by {shortId(revertedBy)}
          </Badge>
        )}
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        <code title={commit}>{shortId(commit)}</code> · <bdi>{change.author}</bdi> ·{' '}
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
