import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CollectionSettings } from '@/components/settings/collection-settings'
import { LanguageModelSettings } from '@/components/settings/language-model-settings'
import { MemberSettings } from '@/components/settings/member-settings'
import { ModelSettings } from '@/components/settings/model-settings'
import { ProjectSettingsForm } from '@/components/settings/project-settings-form'
import { RepositorySettings } from '@/components/settings/repository-settings'
import { Callout } from '@/components/ui/callout'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { listMembers } from '@/lib/access/members'
import { refusalFor } from '@/lib/access/permissions'
import { listCollections } from '@/lib/collections/manage-collections'
import { getModel } from '@/lib/distill/model/model-settings'
import { getRepositoryStatus } from '@/lib/repository/get-repository'
import { describeModel } from '@/lib/search/describe-model'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage({
  params,
}: PageProps<'/projects/[project]/settings'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const [members, repository, collections, model, languageModel] = await Promise.all([
    listMembers(access),
    getRepositoryStatus(access),
    listCollections(access),
    describeModel(access),
    getModel(access),
  ])
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody className="space-y-10">
        {!access.grants['settings.manage'] && <Callout>{refusalFor('settings.manage')}</Callout>}
        <MemberSettings members={members} />
        <RepositorySettings repository={repository} />
        <CollectionSettings collections={collections} />
        <ModelSettings model={model} />
        <LanguageModelSettings model={languageModel} />
        <ProjectSettingsForm settings={access.project.settings} />
      </PageBody>
    </>
  )
}
