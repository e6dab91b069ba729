import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Playground } from '@/components/playground/playground'
import { unique } from '@/lib/core/lists'
import { listTrackers } from '@/lib/issues/trackers/stored-tracker'
import { countActiveEntries } from '@/lib/knowledge/library/list-entries'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Playground' }

export default async function PlaygroundPage({
  params,
}: PageProps<'/projects/[project]/playground'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { project } = access
  const [trackers, activeEntries] = await Promise.all([
    listTrackers(project.id),
    countActiveEntries(access),
  ])
  return (
    <Playground
      projectRanker={project.settings.ranker}
      firstTab={activeEntries > 0 ? 'brief' : 'related'}
      tracker={unique(trackers.map(({ label }) => label)).join(' or ')}
    />
  )
}
