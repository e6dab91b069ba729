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
import { refusalFor } from '@/lib/access/permissions'
import { listMembers } from '@/lib/accounts/members'
import { listTokens } from '@/lib/accounts/tokens'
import { listTrackerStatuses, PROVIDER_FORMS } from '@/lib/issues/trackers/tracker-status'
import { listCollections } from '@/lib/knowledge/collections/manage-collections'
import { getJudgingStatus } from '@/lib/language-model/judge'
import { getModel } from '@/lib/language-model/model-settings'
import { describeModel } from '@/lib/search/describe-model'
import { ownOrigin, pageAccess } from '@/lib/web/pages'
import { getRepositoryStatus } from '@/lib/workflows/repository/get-repository-status'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage({
  params,
}: PageProps<'/projects/[project]/settings'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const [members, repository, collections, model, languageModel, judging, trackers, tokens] =
    await Promise.all([
      listMembers(access),
      getRepositoryStatus(access),
      listCollections(access),
      describeModel(access),
      getModel(access),
      getJudgingStatus(access),
      listTrackerStatuses(access),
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
        <TrackerSettings trackers={trackers} forms={PROVIDER_FORMS} origin={await ownOrigin()} />
        <CollectionSettings collections={collections} />
        <ModelSettings model={model} />
        <LanguageModelSettings model={languageModel} judging={judging} />
        <ProjectSettingsForm settings={access.project.settings} />
      </PageBody>
    </>
  )
}
