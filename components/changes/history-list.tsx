'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { ListSearch } from '@/components/lists/list-search'
import { ListToolbar, PagedList } from '@/components/lists/paged-list'
import { ROW, ROW_LINK } from '@/components/lists/rows'
import { useListFilters } from '@/components/lists/use-list-filters'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { Time } from '@/components/ui/time'
import { CHANGE_WARNINGS, changeStateOf, shortCommit } from '@/lib/model/change'
import type { ChangeListItem } from '@/lib/search/list-changes'

export function HistoryList(): ReactNode {
  const { key: project } = useProject()
  const { filters, bind } = useListFilters()
  const query = useQuery({
    ...queries.changes(project, filters),
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
  })
  return (
    <>
      <ListToolbar>
        <ListSearch
          label="Search changes"
          placeholder="Words, a commit or a pull request…"
          {...bind('q')}
        />
      </ListToolbar>
      <PagedList noun="changes" query={query}>
        {(change) => <ChangeRow key={change.id} change={change} />}
      </PagedList>
    </>
  )
}

function ChangeRow({ change }: { change: ChangeListItem }): ReactNode {
  const { paths } = useProject()
  const warning = CHANGE_WARNINGS[changeStateOf(change)]
  return (
    <li className={ROW}>
      <span className="shrink-0 font-mono text-xs text-muted max-sm:hidden">
        {shortCommit(change.commit)}
      </span>
      <Link
        data-row
        dir="auto"
        prefetch={false}
        href={paths.change(change.commit)}
        className={`${ROW_LINK} mr-auto`}
      >
        {change.title}
      </Link>
      {warning && <Badge tone="warn">{warning}</Badge>}
      {change.pullRequest && <Badge className="max-sm:hidden">#{change.pullRequest}</Badge>}
      <bdi className="w-32 shrink-0 truncate text-xs text-muted max-lg:hidden">{change.author}</bdi>
      <span className="w-22 shrink-0 text-right text-xs text-muted max-sm:hidden">
        <Time value={change.committedAt} />
      </span>
    </li>
  )
}
