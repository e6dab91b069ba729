import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { QualityReport } from '@/components/quality/quality-report'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Quality' }

export default async function QualityPage({
  params,
}: PageProps<'/projects/[project]/quality'>): Promise<ReactNode> {
  const { project } = await pageAccess((await params).project)
  return <QualityReport isClassic={project.settings.ranker === 'classic'} />
}
