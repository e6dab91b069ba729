import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Playground } from '@/components/playground/playground'
import { findTracker } from '@/lib/issues/trackers/stored-tracker'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Playground' }

export default async function PlaygroundPage({
  params,
}: PageProps<'/projects/[project]/playground'>): Promise<ReactNode> {
  const { project } = await pageAccess((await params).project)
  const tracker = await findTracker(project.id)
  return <Playground projectRanker={project.settings.ranker} tracker={tracker?.label} />
}
