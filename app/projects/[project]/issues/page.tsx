import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Prefetched } from '@/components/data/prefetched'
import { queries } from '@/components/data/queries'
import { IssueList } from '@/components/issues/issue-list'
import { issueFiltersSchema } from '@/lib/issues/issue-schemas'
import { hasIssues, listIssues } from '@/lib/issues/list-issues'
import { listTrackers } from '@/lib/issues/trackers/stored-tracker'
import { pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Issues' }

export default async function IssuesPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/issues'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const filters = singleValues(await searchParams)
  const [page, hasAny, trackers] = await Promise.all([
    listIssues(access, issueFiltersSchema.parse(filters)),
    hasIssues(access),
    listTrackers(access.project.id),
  ])
  return (
    <Prefetched queryKey={queries.issues(access.project.key, filters).queryKey} data={page}>
      <IssueList isEmpty={!hasAny} trackers={trackers.map(({ name }) => name)} />
    </Prefetched>
  )
}
