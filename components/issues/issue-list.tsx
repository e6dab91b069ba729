'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { CircleDot, Plus } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { FacetMenu } from '@/components/lists/facet-menu'
import { ListSearch } from '@/components/lists/list-search'
import { ListToolbar, PagedList } from '@/components/lists/paged-list'
import { ROW, ROW_LINK } from '@/components/lists/rows'
import { useListFilters } from '@/components/lists/use-list-filters'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterMenu } from '@/components/ui/filter-menu'
import { PageHeader } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import type { IssueListItem } from '@/lib/issues/list-issues'
import { isIssueReference } from './issue-reference'
import { StateIcon } from './state-icon'

const STATE_OPTIONS = [
  { value: 'open', label: 'Open' },
  { value: 'closed', label: 'Closed' },
]
const PUBLICATION_OPTIONS = [
  { value: 'published', label: 'Published' },
  { value: 'outdated', label: 'Outdated' },
  { value: 'unpublished', label: 'Nothing published' },
]
const LABELS_IN_A_ROW = 2

interface IssueListProps {
  isEmpty: boolean
  /** The names of the connected trackers. */
  trackers: string[]
}

export function IssueList({ isEmpty, trackers }: IssueListProps): ReactNode {
  const { can, paths } = useProject()
  return (
    <>
      <PageHeader title="Issues">
        {can['issue.write'] && (
          <ShortcutLink href={paths.newIssue} shortcut="c" command="New issue" variant="primary">
            <Plus /> New issue
          </ShortcutLink>
        )}
      </PageHeader>
      {!isEmpty || trackers.length > 0 ? (
        <FilteredIssues trackers={trackers} />
      ) : (
        <EmptyState
          icon={CircleDot}
          title="No issues yet"
          actions={
            can['issue.write'] && (
              <>
                {can['tracker.connect'] && (
                  <ButtonLink href={`${paths.settings}#tracker`}>Connect a tracker</ButtonLink>
                )}
                <ButtonLink href={paths.import}>Import issues</ButtonLink>
                <ButtonLink href={paths.newIssue}>Write an issue</ButtonLink>
              </>
            )
          }
        >
          For each issue, Cairn shows whether it was done before and what the team already knows.
        </EmptyState>
      )}
    </>
  )
}

function FilteredIssues({ trackers }: Pick<IssueListProps, 'trackers'>): ReactNode {
  const hasTracker = trackers.length > 0
  const router = useRouter()
  const { key: project, paths } = useProject()
  const { filters, bind } = useListFilters()
  const query = useQuery({
    ...queries.issues(project, filters),
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
  })
  // Ids run from "71" to a track's long name, so their column is as wide as this page needs.
  const keyWidth = Math.max(...(query.data?.items.map(({ key }) => key.length) ?? []), 2)

  function jump(text: string): boolean {
    const isTaken = hasTracker && isIssueReference(text, trackers)
    if (isTaken) router.push(paths.openIssue(text))
    return isTaken
  }

  return (
    <>
      <ListToolbar>
        <ListSearch
          label="Search issues"
          placeholder={hasTracker ? 'Search, or paste an address…' : undefined}
          onJump={jump}
          {...bind('q')}
        />
        <FilterMenu
          label="State"
          unsetLabel="Open and closed"
          options={STATE_OPTIONS}
          {...bind('state')}
        />
        <FacetMenu facet="status" {...bind('status')} />
        <FacetMenu facet="label" {...bind('label')} />
        <FilterMenu
          label="Publication"
          unsetLabel="Any"
          options={PUBLICATION_OPTIONS}
          {...bind('publication')}
        />
      </ListToolbar>
      <PagedList noun="issues" query={query}>
        {(issue) => <IssueRow key={issue.key} issue={issue} keyWidth={keyWidth} />}
      </PagedList>
    </>
  )
}

function IssueRow({ issue, keyWidth }: { issue: IssueListItem; keyWidth: number }): ReactNode {
  const { paths } = useProject()
  const hiddenLabels = issue.labels.length - LABELS_IN_A_ROW
  return (
    <li className={ROW}>
      <span
        style={{ width: `${keyWidth + 0.5}ch` }}
        className="max-w-52 shrink-0 truncate font-mono text-xs text-muted max-sm:hidden"
      >
        {issue.key}
      </span>
      <StateIcon issue={issue} />
      <Link
        data-row
        dir="auto"
        prefetch={false}
        href={paths.issue(issue.key)}
        className={`${ROW_LINK} mr-auto`}
      >
        {issue.title}
      </Link>
      {issue.publication === 'published' && <Badge tone="accent">Published</Badge>}
      {issue.publication === 'outdated' && <Badge tone="warn">Outdated</Badge>}
      <span className="flex shrink-0 gap-1 max-lg:hidden">
        {issue.labels.slice(0, LABELS_IN_A_ROW).map((label) => (
          <Badge key={label}>{label}</Badge>
        ))}
        {hiddenLabels > 0 && <Badge>+{hiddenLabels}</Badge>}
      </span>
      <span className="w-22 shrink-0 text-right text-xs text-muted max-sm:hidden">
        <Time value={issue.createdAt} />
      </span>
    </li>
  )
}
