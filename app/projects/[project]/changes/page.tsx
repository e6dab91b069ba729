import { GitCommitHorizontal } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { HistoryList } from '@/components/changes/history-list'
import { KeepFresh } from '@/components/data/keep-fresh'
import { Prefetched } from '@/components/data/prefetched'
import { queries } from '@/components/data/queries'
import { paths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { listFilterSchema } from '@/lib/core/paging'
import { hasRepository } from '@/lib/model/project'
import { getHistoryStatus, type HistoryStatus } from '@/lib/repository/changes/get-history-status'
import { listChanges } from '@/lib/search/list-changes'
import { pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Changes' }

export default async function ChangesPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/changes'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { project, grants } = access
  const filters = singleValues(await searchParams)
  const [page, history] = await Promise.all([
    listChanges(access, listFilterSchema.parse(filters)),
    getHistoryStatus(access),
  ])
  const isConnected = hasRepository(project)
  const connect = !isConnected && grants['repository.connect'] && (
    <ButtonLink href={`${paths(project.key).settings}#repository`}>Connect a repository</ButtonLink>
  )
  return (
    <>
      <PageHeader title="Changes" />
      {history.changeCount > 0 ? (
        <Prefetched queryKey={queries.changes(project.key, filters).queryKey} data={page}>
          <HistoryList />
        </Prefetched>
      ) : (
        <EmptyState icon={GitCommitHorizontal} title="No changes yet" actions={connect}>
          {isConnected
            ? whyEmpty(history)
            : 'Cairn reads a repository’s history, and shows for each issue the changes that are like it.'}
        </EmptyState>
      )}
      {isConnected && history.changeCount === 0 && history.remaining !== 0 && <KeepFresh />}
    </>
  )
}

function whyEmpty({ remaining, error }: HistoryStatus): string {
  if (error) return `The history could not be read. ${error}`
  return remaining === 0 ? 'The repository has no commits.' : 'The history is being read.'
}
