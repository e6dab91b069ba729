import { Inbox } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { LearnButton } from '@/components/conversations/learn-from-history'
import { ProposalView } from '@/components/review/proposal-view'
import { ReviewHeader } from '@/components/review/review-header'
import { ReviewQueue } from '@/components/review/review-queue'
import { EmptyState } from '@/components/ui/empty-state'
import { mayLearn } from '@/lib/distill/history/request-learning'
import { warningsOf } from '@/lib/knowledge/proposals/stored-proposal'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { listProposals, QUEUES } from '@/lib/knowledge/review/read-proposals'
import { getModel } from '@/lib/language-model/model-settings'
import { orNotFound, pageAccess, singleValues, pageCounts } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Review' }

const LISTED = 100

const EMPTY = {
  waiting: [
    'The queue is clear',
    'Contributors’ edits, distilled conversations and imports made for review wait here. Nothing in them is served until it is approved.',
  ],
  snoozed: ['Nothing is snoozed', 'A snoozed proposal comes back to the queue after a week.'],
  decided: ['Nothing has been decided yet', 'Approved and rejected proposals are kept here.'],
} as const

export default async function ReviewPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/review'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const url = singleValues(await searchParams)
  const queue = QUEUES.find((known) => known === url.queue) ?? 'waiting'
  const [proposals, counts] = await Promise.all([
    listProposals(access, queue, LISTED),
    pageCounts(access),
  ])
  const key = url.p || proposals[0]?.key
  const proposal = key ? await orNotFound(getProposal(access, key)) : null
  const isLearnable = !proposal && queue === 'waiting' && (await mayLearn(access))
  const rows = proposals.map((row) => ({
    key: row.key,
    title: row.title,
    action: row.action,
    status: row.status,
    actorName: row.actorName,
    hasWarnings: warningsOf(row).length > 0,
  }))

  return (
    <>
      <ReviewHeader projectKey={access.project.key} view="proposals" counts={counts} />
      <ReviewQueue queue={queue} rows={rows} isPartial={rows.length === LISTED} proposal={proposal}>
        {proposal ? (
          <ProposalView projectKey={access.project.key} proposal={proposal} />
        ) : (
          <EmptyState
            icon={Inbox}
            title={EMPTY[queue][0]}
            actions={isLearnable && <LearnButton model={await getModel(access)} />}
          >
            {EMPTY[queue][1]}
          </EmptyState>
        )}
      </ReviewQueue>
    </>
  )
}
