import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Playground } from '@/components/playground/playground'
import { findTracker } from '@/lib/issues/trackers/stored-tracker'
import { countActiveEntries } from '@/lib/knowledge/library/list-entries'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Playground' }

export default async function PlaygroundPage({
  params,
}: PageProps<'/projects/[project]/playground'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { project } = access
  const [tracker, activeEntries] = await Promise.all([
    findTracker(project.id),
    countActiveEntries(access),
  ])
  return (
    <Playground
      projectRanker={project.settings.ranker}
      firstTab={activeEntries > 0 ? 'brief' : 'related'}
      tracker={tracker?.label}
    />
  )
}
