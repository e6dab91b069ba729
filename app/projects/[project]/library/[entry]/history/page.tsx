import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EntryFrame } from '@/components/entries/entry-frame'
import { RevisionList } from '@/components/entries/revision-list'
import { listRevisions } from '@/lib/entries/list-revisions'
import { pageAccess } from '@/lib/web/pages'
import { loadEntry } from '../load-entry'

export const metadata: Metadata = { title: 'History' }

export default async function HistoryPage({
  params,
}: PageProps<'/projects/[project]/library/[entry]/history'>): Promise<ReactNode> {
  const { project, entry: key } = await params
  const entry = await loadEntry(project, key)
  const revisions = await listRevisions(await pageAccess(project), entry.key)
  return (
    <EntryFrame projectKey={project} entry={entry} view="history">
      <RevisionList entryKey={entry.key} revisions={revisions} />
    </EntryFrame>
  )
}
