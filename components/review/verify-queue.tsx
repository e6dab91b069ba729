import Link from 'next/link'
import type { ReactNode } from 'react'
import { QUEUE } from '@/components/lists/queue-styles'
import { paths } from '@/components/project/paths'
import { cn } from '@/components/ui/cn'
import { KeepInView } from '@/components/ui/scroll-here'
import { groupBy } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import type { VerifyCase } from '@/lib/knowledge/drift/verify-case'
import { hasDrifted, summariseDrift } from '@/lib/model/anchor'
import { VerifyBar } from './verify-bar'
import { VerifyDetail } from './verify-detail'

interface VerifyQueueProps {
  projectKey: string
  entries: Entry[]
  open: VerifyCase
}

export function VerifyQueue({ projectKey, entries, open }: VerifyQueueProps): ReactNode {
  const to = paths(projectKey)
  const { entry } = open
  const keys = entries.map(({ key }) => key)
  return (
    <div className={QUEUE.frame}>
      <nav aria-label="Needs verifying" className={cn(QUEUE.side, 'overflow-y-auto')}>
        {Array.from(groupBy(entries, groupOf), ([group, members]) => (
          <section key={group} aria-label={group}>
            <h2 className={QUEUE.group}>
              {group} <span className="tabular-nums">{members.length}</span>
            </h2>
            <ul>
              {members.map(({ key, title, unverifiedReason, drift }) => (
                <li key={key} className={QUEUE.row}>
                  {key === entry.key && <KeepInView />}
                  <div className="min-w-0">
                    <Link
                      replace
                      prefetch={false}
                      dir="auto"
                      href={to.verifyEntry(key, keys.indexOf(key))}
                      aria-current={key === entry.key}
                      className={QUEUE.link}
                    >
                      {title}
                    </Link>
                    <p className="truncate text-xs text-muted">
                      {key} · {unverifiedReason ?? summariseDrift(drift)}
                    </p>
                  </div>
                </li>
              ))}
            </ul>
          </section>
        ))}
      </nav>
      <div className={QUEUE.main}>
        <VerifyDetail key={entry.key} to={to} open={open} />
        <VerifyBar
          doubt={entry.unverifiedReason ?? ''}
          drift={entry.drift.map(({ name }) => name)}
          entry={{ key: entry.key, version: entry.version }}
          commit={open.changes.commit}
          renaming={open.renaming}
          queueKeys={keys}
        />
      </div>
    </div>
  )
}

function groupOf({ validity, drift }: Entry): string {
  if (validity === 'unverified') return 'Withheld'
  return drift.some(hasDrifted) ? 'Drifted, and still served' : 'Hints'
}
