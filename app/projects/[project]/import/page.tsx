import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Importer } from '@/components/import/importer'
import { Permitted } from '@/components/shell/permitted'
import { hasRepository } from '@/lib/projects/project-model'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportPage({
  params,
}: PageProps<'/projects/[project]/import'>): Promise<ReactNode> {
  const { project } = await pageAccess((await params).project)
  return (
    <Permitted to="issue.import">
      <Importer hasRepository={hasRepository(project)} />
    </Permitted>
  )
}
