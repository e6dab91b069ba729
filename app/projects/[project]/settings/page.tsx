import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { MemberSettings } from '@/components/settings/member-settings'
import { ProjectSettingsForm } from '@/components/settings/project-settings-form'
import { RepositorySettings } from '@/components/settings/repository-settings'
import { Callout } from '@/components/ui/callout'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { listMembers } from '@/lib/access/members'
import { refusalFor } from '@/lib/access/permissions'
import { getRepositoryStatus } from '@/lib/repository/get-repository'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage({
  params,
}: PageProps<'/projects/[project]/settings'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const [members, repository] = await Promise.all([
    listMembers(access),
    getRepositoryStatus(access),
  ])
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody className="space-y-10">
        {!access.grants['settings.manage'] && <Callout>{refusalFor('settings.manage')}</Callout>}
        <MemberSettings members={members} />
        <RepositorySettings repository={repository} />
        <ProjectSettingsForm settings={access.project.settings} />
      </PageBody>
    </>
  )
}
