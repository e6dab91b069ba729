import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { AnchorList } from '@/components/anchors/anchor-list'
import { QuotedCommits } from '@/components/conversations/quoted-commits'
import { QuotedEvidence } from '@/components/conversations/quoted-evidence'
import { EntryFrame } from '@/components/entries/entry-frame'
import { ServedLine } from '@/components/entries/served-line'
import { WeakGuidance } from '@/components/entries/weak-guidance'
import { EntryText } from '@/components/entry-content/entry-text'
import { SimilarEntries } from '@/components/merging/similar-entries'
import { paths } from '@/components/project/paths'
import { SectionLabel } from '@/components/ui/page-header'
import { findSimilar } from '@/lib/knowledge/merging/similar-entries'
import { pageAccess } from '@/lib/web/pages'
import { loadEntry } from './load-entry'

type Props = PageProps<'/projects/[project]/library/[entry]'>

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { project, entry } = await params
  const { key, title } = await loadEntry(project, entry)
  return { title: `${key} ${title}` }
}

export default async function EntryPage({ params }: Props): Promise<ReactNode> {
  const { project, entry: key } = await params
  const entry = await loadEntry(project, key)
  // An old id leads to the survivor. The merged entry's own history is still there to read.
  if (entry.status === 'merged' && entry.successor)
    redirect(paths(project).entry(entry.successor.key))
  const similar = await findSimilar(await pageAccess(project), entry, [entry.key])
  return (
    <EntryFrame projectKey={project} entry={entry} view="content">
      <div className="space-y-10">
        <div className="space-y-6">
          {entry.status === 'active' && entry.weakGuidance && (
            <WeakGuidance entryKey={entry.key} weakness={entry.weakGuidance} />
          )}
          <ServedLine entry={entry} />
          <EntryText content={entry} derived={entry.derived} />
        </div>
        {entry.hasRepository && <AnchorList to={paths(project)} entry={entry} />}
        {entry.citations.length + entry.commits.length > 0 && (
          <section aria-label="Evidence" className="space-y-4">
            <SectionLabel>Evidence</SectionLabel>
            {entry.citations.map((citation, at) => (
              <QuotedEvidence key={at} to={paths(project)} citation={citation} />
            ))}
            {entry.commits.map((commits, at) => (
              <QuotedCommits key={at} to={paths(project)} commits={commits} />
            ))}
          </section>
        )}
        <SimilarEntries projectKey={project} title="Similar entries" entries={similar} />
      </div>
    </EntryFrame>
  )
}
