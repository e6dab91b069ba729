import Link from 'next/link'
import type { ReactNode } from 'react'
import { DriftNotice } from '@/components/anchors/drift-notice'
import { paths, type ProjectPaths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { LinkTabs } from '@/components/ui/link-tabs'
import { PageHeader } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import type { EntryDetails } from '@/lib/knowledge/library/get-entry'
import { isServed } from '@/lib/model/entry'
import { EntryActions } from './entry-actions'
import { EntryFacts } from './entry-facts'

interface EntryFrameProps {
  projectKey: string
  entry: EntryDetails
  view: 'content' | 'confidence' | 'artifacts' | 'history'
  children: ReactNode
}

/** What an entry's pages have in common. */
export function EntryFrame({ projectKey, entry, view, children }: EntryFrameProps): ReactNode {
  const to = paths(projectKey)
  const { key, version, status } = entry
  const home = to.entry(key)
  return (
    <>
      <PageHeader parent={{ href: to.library, label: 'Library' }} label={key}>
        <EntryActions entry={{ key, version, status }} />
      </PageHeader>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="min-h-full lg:grid lg:grid-cols-[minmax(0,1fr)_20rem]">
          <article className="mx-auto w-full max-w-3xl px-5 py-8 lg:px-8">
            <WhyNotServed to={to} entry={entry} />
            {isServed(entry) && <DriftNotice drift={entry.drift} href={to.verifyEntry(key)} />}
            <h1 dir="auto" className="text-xl font-semibold tracking-tight wrap-anywhere">
              {entry.title}
            </h1>
            <LinkTabs
              label="Entry"
              current={view}
              className="mt-2 mb-6"
              tabs={{
                content: { label: 'Content', href: home },
                confidence: { label: 'Confidence', href: `${home}/confidence` },
                artifacts: {
                  label: 'Artifacts',
                  href: `${home}/artifacts`,
                  count: entry.artifactCount,
                },
                history: { label: 'History', href: `${home}/history`, count: version },
              }}
            />
            {children}
          </article>
          <EntryFacts to={to} entry={entry} />
        </div>
      </div>
    </>
  )
}

function WhyNotServed({ to, entry }: { to: ProjectPaths; entry: EntryDetails }): ReactNode {
  const { status, successor, archivedAt, archiveReason } = entry
  if (status === 'active') {
    const review = <ButtonLink href={to.verifyEntry(entry.key)}>Look into it</ButtonLink>
    return (
      entry.validity === 'unverified' && (
        <Callout tone="warn" className="mb-5 whitespace-pre-line" action={review}>
          Needs verifying, so it is not served. {entry.unverifiedReason}
        </Callout>
      )
    )
  }
  return (
    <Callout tone="warn" className="mb-5">
      {status === 'archived' && archivedAt && (
        <p>
          Archived on <Time value={archivedAt} />, so it is not served.
        </p>
      )}
      {archiveReason && <p>Reason: {archiveReason}</p>}
      {successor && (
        <p>
          {status === 'merged' ? 'Merged into' : 'Superseded by'}{' '}
          <Link href={to.entry(successor.key)} className="font-medium underline">
            {successor.key} {successor.title}
          </Link>
        </p>
      )}
    </Callout>
  )
}
