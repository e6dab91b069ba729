import Link from 'next/link'
import type { ReactNode } from 'react'
import { paths } from '@/components/shell/paths'
import { Callout } from '@/components/ui/callout'
import { PageHeader } from '@/components/ui/page-header'
import { TAB } from '@/components/ui/tab-styles'
import { Time } from '@/components/ui/time'
import type { EntryDetails } from '@/lib/entries/get-entry'
import { EntryActions } from './entry-actions'
import { EntryFacts } from './entry-facts'

interface EntryFrameProps {
  projectKey: string
  entry: EntryDetails
  view: 'content' | 'history'
  children: ReactNode
}

/** What an entry's content page and its history page have in common. */
export function EntryFrame({ projectKey, entry, view, children }: EntryFrameProps): ReactNode {
  const to = paths(projectKey)
  const { key, version, status, successor } = entry
  return (
    <>
      <PageHeader parent={{ href: to.library, label: 'Library' }} label={key}>
        <EntryActions entry={{ key, version, status }} />
      </PageHeader>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="min-h-full lg:grid lg:grid-cols-[minmax(0,1fr)_20rem]">
          <article className="mx-auto w-full max-w-3xl px-5 py-8 lg:px-8">
            {status === 'archived' && (
              <Callout tone="warn" className="mb-5">
                Archived{' '}
                {entry.archivedAt && (
                  <>
                    on <Time value={entry.archivedAt} />
                  </>
                )}
                , so it is not served.{entry.archiveReason && <p>Reason: {entry.archiveReason}</p>}
                {successor && (
                  <p>
                    Superseded by{' '}
                    <Link href={to.entry(successor.key)} className="font-medium underline">
                      {successor.key} {successor.title}
                    </Link>
                  </p>
                )}
              </Callout>
            )}
            <h1 dir="auto" className="text-xl font-semibold tracking-tight wrap-anywhere">
              {entry.title}
            </h1>
            <nav aria-label="Entry" className="mt-2 mb-6 flex gap-5 border-b">
              <Link
                href={to.entry(key)}
                aria-current={view === 'content' ? 'page' : undefined}
                className={TAB}
              >
                Content
              </Link>
              <Link
                href={`${to.entry(key)}/history`}
                aria-current={view === 'history' ? 'page' : undefined}
                className={TAB}
              >
                History <span className="text-xs font-normal text-muted">{version}</span>
              </Link>
            </nav>
            {children}
          </article>
          <EntryFacts to={to} entry={entry} />
        </div>
      </div>
    </>
  )
}
