import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import type { AnchorState } from '@/lib/model/anchor'
import { shortCommit } from '@/lib/model/change'

const STATES = {
  present: { label: 'Present', tone: 'good', verb: '' },
  changed: { label: 'Changed a great deal', tone: 'neutral', verb: 'Its file last changed in' },
  moved: { label: 'Moved', tone: 'warn', verb: 'Moved in' },
  gone: { label: 'Gone', tone: 'bad', verb: 'Removed in' },
  unknown: { label: 'Not found', tone: 'warn', verb: '' },
} as const

interface AnchorFateProps {
  to: ProjectPaths
  state: AnchorState
  commit: string
  /** Without it, the history has no page for the commit. */
  changeTitle: string | null
  successor: string | null
}

export function StateBadge({ state }: { state: AnchorState }): ReactNode {
  return <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
}

/** The change that did it, and what has taken its place. */
export function AnchorFate({
  to,
  state,
  commit,
  changeTitle,
  successor,
}: AnchorFateProps): ReactNode {
  const id = <span className="font-mono">{shortCommit(commit)}</span>
  return (
    <div className="text-xs leading-5 wrap-anywhere text-muted">
      <p>
        {STATES[state].verb}{' '}
        {changeTitle === null ? (
          id
        ) : (
          <Link prefetch={false} href={to.change(commit)} className="text-accent underline">
            {id} <bdi>{changeTitle}</bdi>
          </Link>
        )}
      </p>
      {successor && (
        <p>
          {state === 'moved' ? 'Now' : 'Likely successor'}:{' '}
          <span className="font-mono text-ink">{successor}</span>
        </p>
      )}
    </div>
  )
}
