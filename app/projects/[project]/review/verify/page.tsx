import { ShieldCheck } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ReviewHeader } from '@/components/review/review-header'
import { VerifyQueue } from '@/components/review/verify-queue'
import { CheckNowButton } from '@/components/trust/check-now-button'
import { EmptyState } from '@/components/ui/empty-state'
import { getVerifyCase } from '@/lib/knowledge/drift/verify-case'
import { listQueue } from '@/lib/knowledge/trust/verify-queue'
import { hasRepository } from '@/lib/model/project'
import { pageAccess, singleValues, pageCounts } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Needs verifying' }

export default async function VerifyPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/review/verify'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { entry: chosen, place } = singleValues(await searchParams)
  const [entries, counts] = await Promise.all([listQueue(access), pageCounts(access)])
  const entry =
    entries.find(({ key }) => key === chosen) ??
    entries[Math.min(Number(place), entries.length - 1)] ??
    entries[0]

  return (
    <>
      <ReviewHeader projectKey={access.project.key} view="verify" counts={counts}>
        <CheckNowButton />
      </ReviewHeader>
      {entry ? (
        <VerifyQueue
          projectKey={access.project.key}
          entries={entries}
          open={await getVerifyCase(access, entry)}
        />
      ) : (
        <EmptyState icon={ShieldCheck} title="Nothing needs verifying">
          An entry waits here when code that it cites is gone, what it is pinned to changes, or
          someone reports it.
          {!hasRepository(access.project) &&
            ' No repository is connected, so no files are being checked.'}
        </EmptyState>
      )}
    </>
  )
}
