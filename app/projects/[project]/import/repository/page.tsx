import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { FirstReading } from '@/components/import/first-reading'
import { paths } from '@/components/project/paths'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { hasIssues } from '@/lib/issues/list-issues'
import { pageAccess } from '@/lib/web/pages'
import { getRepositoryStatus } from '@/lib/workflows/repository/get-repository-status'

export const metadata: Metadata = { title: 'Repository' }

export default async function FirstReadingPage({
  params,
}: PageProps<'/projects/[project]/import/repository'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const to = paths(access.project.key)
  const repository = await getRepositoryStatus(access)
  if (!repository.location) redirect(`${to.settings}#repository`)
  return (
    <>
      <PageHeader title="Repository" />
      <PageBody>
        <FirstReading to={to} repository={repository} hasIssues={await hasIssues(access)} />
      </PageBody>
    </>
  )
}
