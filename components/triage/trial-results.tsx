import Link from 'next/link'
import type { ReactNode } from 'react'
import { useProject } from '@/components/project/project-context'
import { Disclosure } from '@/components/ui/disclosure'
import { counted } from '@/lib/core/wording'
import type { Trial } from '@/lib/workflows/triage/try-rule'

interface TrialResultsProps {
  trials: Trial[]
  /** The button that accepts them. */
  children: ReactNode
}

export function TrialResults({ trials, children }: TrialResultsProps): ReactNode {
  const acted = trials.filter(({ acts }) => acts)
  const left = trials.filter(({ acts }) => !acts)
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p role="status">
          {trials.length > 0
            ? `With today’s library, it would have acted on ${acted.length} of ${counted(trials.length, 'issue')}. Those stay as they are.`
            : 'There is no such issue to try it on yet.'}
        </p>
        {children}
      </div>
      <TrialList trials={acted} />
      {left.length > 0 && (
        <Disclosure label={`${counted(left.length, 'issue')} left alone`}>
          <TrialList trials={left} />
        </Disclosure>
      )}
    </div>
  )
}

function TrialList({ trials }: { trials: Trial[] }): ReactNode {
  const { paths } = useProject()
  return (
    <ul className="divide-y rounded-lg border empty:hidden">
      {trials.map(({ key, title, outcome }) => (
        <li key={key}>
          <Link
            prefetch={false}
            target="_blank"
            href={paths.issue(key)}
            className="flex flex-wrap items-baseline gap-x-2.5 px-3 py-2 hover:bg-subtle"
          >
            <span className="text-xs text-muted">{key}</span>
            <span dir="auto" className="min-w-40 flex-1 truncate">
              {title}
            </span>
            <span className="text-xs text-muted">{outcome}</span>
          </Link>
        </li>
      ))}
    </ul>
  )
}
