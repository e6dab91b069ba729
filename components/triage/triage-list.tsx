import Link from 'next/link'
import type { ReactNode } from 'react'
import { QUEUE } from '@/components/lists/queue-styles'
import type { ProjectPaths } from '@/components/project/paths'
import { cn } from '@/components/ui/cn'
import { KeepInView } from '@/components/ui/scroll-here'
import { groupBy } from '@/lib/core/lists'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import type { QueuedIssue } from '@/lib/workflows/triage/triage-queue'

interface TriageListProps {
  to: ProjectPaths
  queue: QueuedIssue[]
  openKey: string
}

export function TriageList({ to, queue, openKey }: TriageListProps): ReactNode {
  const groups = groupBy(queue, ({ isDuplicate }) =>
    isDuplicate ? 'Duplicates or close work' : 'Past work may help',
  )
  return (
    <nav aria-label="Triage queue" className={cn(QUEUE.side, 'overflow-y-auto')}>
      {Array.from(groups, ([group, members]) => (
        <section key={group} aria-label={group}>
          <h2 className={QUEUE.group}>
            {group} <span className="tabular-nums">{members.length}</span>
          </h2>
          <ul>
            {members.map((issue) => (
              <li key={issue.key} className={QUEUE.row}>
                {issue.key === openKey && <KeepInView />}
                <div className="min-w-0">
                  <Link
                    replace
                    prefetch={false}
                    dir="auto"
                    href={to.triageIssue(issue.key, queue.indexOf(issue))}
                    aria-current={issue.key === openKey}
                    className={QUEUE.link}
                  >
                    {issue.title}
                  </Link>
                  <p className="truncate text-xs text-muted">
                    {issue.key} · {OUTPUT_NAMES[issue.kind].tab} · {issue.chance}%
                  </p>
                </div>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </nav>
  )
}
