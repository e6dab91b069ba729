'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { BookOpen, Merge, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { KINDS } from '@/components/entry-content/entry-labels'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { FacetMenu } from '@/components/lists/facet-menu'
import { ListSearch } from '@/components/lists/list-search'
import { ListToolbar, PagedList } from '@/components/lists/paged-list'
import { useListFilters } from '@/components/lists/use-list-filters'
import { useProject } from '@/components/project/project-context'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterMenu } from '@/components/ui/filter-menu'
import { PageHeader } from '@/components/ui/page-header'
import type { Collection } from '@/lib/model/collection'
import { ENTRY_KINDS } from '@/lib/model/entry'
import { EntryRow } from './entry-row'
import { StatusActions } from './status-actions'

const KIND_OPTIONS = ENTRY_KINDS.map((value) => ({ value, label: KINDS[value].label }))
const STATUS_OPTIONS = [
  { value: 'unverified', label: 'Needs verifying' },
  { value: 'weak-guidance', label: 'Weak guidance' },
  { value: 'archived', label: 'Archived' },
  { value: 'merged', label: 'Merged' },
  { value: 'all', label: 'All' },
]
const SORT_OPTIONS = [
  { value: 'confidence', label: 'Confidence' },
  { value: 'retention', label: 'Retention' },
  { value: 'uses', label: 'Most used' },
  { value: 'created', label: 'Newest' },
]

interface LibraryProps {
  isEmpty: boolean
  collections: Collection[]
  /** Offered while the library is empty. */
  learnButton: ReactNode
}

export function Library({ isEmpty, collections, learnButton }: LibraryProps): ReactNode {
  const { can, paths } = useProject()
  return (
    <>
      <PageHeader title="Library">
        {can['entry.propose'] && (
          <ShortcutLink href={paths.newEntry} shortcut="c" command="New entry" variant="primary">
            <Plus /> New entry
          </ShortcutLink>
        )}
      </PageHeader>
      {!isEmpty ? (
        <EntryList collections={collections} />
      ) : (
        <EmptyState
          icon={BookOpen}
          title="No entries yet"
          actions={
            can['entry.write'] ? (
              <>
                {learnButton}
                <ButtonLink href={paths.import}>Import knowledge</ButtonLink>
                <ButtonLink href={paths.newEntry}>Write an entry</ButtonLink>
              </>
            ) : (
              learnButton
            )
          }
        >
          An entry is one thing that your team has learned: a solution, a pattern, an error or a
          decision.
          {!can['entry.write'] && ' A lead can import or write them.'}
        </EmptyState>
      )}
    </>
  )
}

function EntryList({ collections }: Pick<LibraryProps, 'collections'>): ReactNode {
  const { key: project, can, paths } = useProject()
  const { filters, bind } = useListFilters()
  const [selectedKeys, setSelectedKeys] = useState<string[]>([])
  const query = useQuery({
    ...queries.entries(project, filters),
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
  })
  // Only what is in view can be acted on.
  const selected = query.data?.items.filter(({ key }) => selectedKeys.includes(key)) ?? []
  const toggle = (key: string): void =>
    setSelectedKeys((keys) =>
      keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key],
    )

  return (
    <>
      <ListToolbar>
        <ListSearch label="Search entries" {...bind('q')} />
        <FilterMenu label="Kind" unsetLabel="Any kind" options={KIND_OPTIONS} {...bind('kind')} />
        <FilterMenu
          label="Status"
          unsetLabel="Active"
          options={STATUS_OPTIONS}
          {...bind('status')}
        />
        <FacetMenu facet="category" {...bind('category')} />
        <FacetMenu facet="keyword" {...bind('keyword')} />
        {collections.length > 1 && (
          <FilterMenu
            label="Collection"
            unsetLabel="Any collection"
            options={collections.map(({ id, name, size }) => ({
              value: id,
              label: name,
              count: size,
            }))}
            {...bind('collection')}
          />
        )}
        <span className="flex-1 max-sm:hidden" />
        <FilterMenu
          label="Sort"
          unsetLabel={filters.q ? 'Best match' : 'Recently changed'}
          options={SORT_OPTIONS}
          {...bind('sort')}
        />
      </ListToolbar>
      <PagedList
        noun="entries"
        query={query}
        widen={
          !filters.status && (
            <Button onClick={() => bind('status').onChange('all')}>Include archived</Button>
          )
        }
        footer={
          selected.length > 0 && (
            <>
              <span className="mr-1 font-medium tabular-nums">{selected.length} selected</span>
              {selected.length > 1 && (
                <ButtonLink
                  href={paths.merge(
                    selectedKeys.filter((key) => selected.some((entry) => entry.key === key)),
                  )}
                >
                  <Merge /> Merge
                </ButtonLink>
              )}
              <StatusActions entries={selected} onDone={() => setSelectedKeys([])} />
              <Button variant="ghost" onClick={() => setSelectedKeys([])}>
                Clear
              </Button>
            </>
          )
        }
      >
        {(entry) => (
          <EntryRow
            key={entry.key}
            entry={entry}
            isSelected={selectedKeys.includes(entry.key)}
            onToggle={can['entry.write'] ? () => toggle(entry.key) : undefined}
          />
        )}
      </PagedList>
    </>
  )
}
