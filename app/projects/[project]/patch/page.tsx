import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RepositoryPatch } from '@/components/export/repository-patch'
import { TransferHeader } from '@/components/import/transfer-header'
import { paths } from '@/components/shell/paths'
import { Permitted } from '@/components/shell/permitted'
import { PageBody } from '@/components/ui/page-header'
import { getDrift } from '@/lib/transfer/exporting/get-drift'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Repository patch' }

export default async function PatchPage({
  params,
}: PageProps<'/projects/[project]/patch'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const drift = access.grants['repository.patch'] ? await getDrift(access) : null
  return (
    <Permitted to="repository.patch">
      <TransferHeader access={access} view="patch" />
      <PageBody className="space-y-7">
        <RepositoryPatch to={paths(access.project.key)} drift={drift} />
      </PageBody>
    </Permitted>
  )
}
