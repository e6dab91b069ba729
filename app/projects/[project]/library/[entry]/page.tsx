import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EntryFrame } from '@/components/entries/entry-frame'
import { EntryText } from '@/components/entries/entry-text'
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
  return (
    <EntryFrame projectKey={project} entry={entry} view="content">
      <EntryText content={entry} derived={entry.derived} />
    </EntryFrame>
  )
}
