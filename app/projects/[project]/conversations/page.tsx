import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AddConversations } from '@/components/conversations/add-conversations'
import { ConversationList } from '@/components/conversations/conversation-list'
import { LearnButton, LearningReport } from '@/components/conversations/learn-from-history'
import { TidyButton, TidyReport } from '@/components/conversations/tidy-up'
import { TrackRecords } from '@/components/conversations/track-records'
import { KeepFresh } from '@/components/data/keep-fresh'
import { paths } from '@/components/project/paths'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { conversationFiltersSchema } from '@/lib/distill/distill-schemas'
import { getLearning, mayLearn } from '@/lib/distill/history/request-learning'
import { getTidying, getTrackRecords, listConversations } from '@/lib/distill/read-conversations'
import { getModel } from '@/lib/language-model/model-settings'
import { isUnderWay } from '@/lib/model/conversation'
import { pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Conversations' }

export default async function ConversationsPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/conversations'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const filters = conversationFiltersSchema.parse(singleValues(await searchParams))
  const [list, records, tidying, learning, isLearnable, model] = await Promise.all([
    listConversations(access, filters),
    getTrackRecords(access),
    getTidying(access),
    getLearning(access),
    mayLearn(access),
    getModel(access),
  ])
  const to = paths(access.project.key)
  const isTidying = tidying !== null && isUnderWay(tidying.status)
  const isLearning = learning !== null && isUnderWay(learning.status)

  return (
    <>
      <PageHeader title="Conversations">
        {isLearnable && <LearnButton model={model} isRunning={isLearning} />}
        {access.grants['library.tidy'] && <TidyButton isRunning={isTidying} />}
      </PageHeader>
      <PageBody className="max-w-4xl space-y-8">
        {(list.underWay > 0 || isTidying || isLearning) && <KeepFresh />}
        {learning && <LearningReport learning={learning} />}
        {tidying && <TidyReport tidying={tidying} />}
        {access.grants['conversation.distill'] && <AddConversations model={model} />}
        <TrackRecords records={records} />
        <ConversationList to={to} filters={filters} {...list} />
      </PageBody>
    </>
  )
}
