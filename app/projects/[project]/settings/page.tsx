import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CollectionSettings } from '@/components/settings/collection-settings'
import { LanguageModelSettings } from '@/components/settings/language-model-settings'
import { MemberSettings } from '@/components/settings/member-settings'
import { ModelSettings } from '@/components/settings/model-settings'
import { ProjectSettingsForm } from '@/components/settings/project-settings-form'
import { RepositorySettings } from '@/components/settings/repository-settings'
import { TokenSettings } from '@/components/settings/token-settings'
import { TrackerSettings } from '@/components/settings/tracker-settings'
import { Callout } from '@/components/ui/callout'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { listMembers } from '@/lib/access/members'
import { refusalFor } from '@/lib/access/permissions'
import { listTokens } from '@/lib/access/tokens'
import { listCollections } from '@/lib/collections/manage-collections'
import { getModel } from '@/lib/distill/model/model-settings'
import { getRepositoryStatus } from '@/lib/repository/get-repository'
import { describeModel } from '@/lib/search/describe-model'
import { getTrackerStatus } from '@/lib/trackers/connect-tracker'
import { pageAccess } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage({
  params,
}: PageProps<'/projects/[project]/settings'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const [members, repository, collections, model, languageModel, tracker, tokens] =
    await Promise.all([
      listMembers(access),
      getRepositoryStatus(access),
      listCollections(access),
      describeModel(access),
      getModel(access),
      getTrackerStatus(access),
      listTokens(access),
    ])
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody className="space-y-10">
        {!access.grants['settings.manage'] && <Callout>{refusalFor('settings.manage')}</Callout>}
        <MemberSettings members={members} />
        <TokenSettings tokens={tokens} />
        <RepositorySettings repository={repository} />
        <TrackerSettings tracker={tracker} />
        <CollectionSettings collections={collections} />
        <ModelSettings model={model} />
        <LanguageModelSettings model={languageModel} />
        <ProjectSettingsForm settings={access.project.settings} />
      </PageBody>
    </>
  )
}
