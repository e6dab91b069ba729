import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ConversationActions } from '@/components/conversations/conversation-actions'
import { ConversationResults } from '@/components/conversations/conversation-results'
import { TranscriptView } from '@/components/conversations/transcript-view'
import { KeepFresh } from '@/components/data/keep-fresh'
import { paths } from '@/components/project/paths'
import { PageHeader } from '@/components/ui/page-header'
import { getConversation, turnsAround } from '@/lib/distill/read-conversations'
import { getModel } from '@/lib/language-model/model-settings'
import { isUnderWay } from '@/lib/model/conversation'
import { orNotFound, pageAccess, singleValues } from '@/lib/web/pages'

type Props = PageProps<'/projects/[project]/conversations/[conversation]'>

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { project, conversation } = await params
  const { key, title } = await orNotFound(getConversation(await pageAccess(project), conversation))
  return { title: `${key} ${title}` }
}

export default async function ConversationPage({
  params,
  searchParams,
}: Props): Promise<ReactNode> {
  const { project, conversation: given } = await params
  const access = await pageAccess(project)
  const conversation = await orNotFound(getConversation(access, given))
  const chosenTurn = Math.floor(Number(singleValues(await searchParams).turn)) || 0
  const [turns, model] = await Promise.all([
    turnsAround(conversation, chosenTurn),
    getModel(access),
  ])
  const { key, state, distiller } = conversation
  const to = paths(project)

  return (
    <>
      <PageHeader parent={{ href: to.conversations, label: 'Conversations' }} label={key}>
        <ConversationActions conversation={{ key, state, distiller }} model={model} />
      </PageHeader>
      {isUnderWay(state) && <KeepFresh />}
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto lg:grid lg:grid-cols-[minmax(0,1fr)_22rem] lg:grid-rows-1 lg:overflow-hidden">
        <TranscriptView to={to} conversation={conversation} turns={turns} chosenTurn={chosenTurn} />
        <ConversationResults to={to} conversation={conversation} />
      </div>
    </>
  )
}
