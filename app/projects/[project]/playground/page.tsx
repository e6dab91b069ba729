import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Playground } from '@/components/playground/playground'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Playground' }

export default async function PlaygroundPage({
  params,
}: PageProps<'/projects/[project]/playground'>): Promise<ReactNode> {
  const { project } = await pageAccess((await params).project)
  return <Playground projectRanker={project.settings.ranker} />
}
