import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Callout } from '@/components/ui/callout'
import { LinkTabs } from '@/components/ui/link-tabs'
import type { CodeFilters } from '@/lib/workflows/code-map/code-filters'
import { isGone, type CodeNode } from '@/lib/workflows/code-map/code-tree'
import { ENTRIES_PER_PAGE, type CitingEntry } from '@/lib/workflows/code-map/list-citing-entries'
import type { FolderListing, Gap } from '@/lib/workflows/code-map/list-folder'
import { RECENT_CHANGES } from '@/lib/workflows/code-map/recent-fixes'
import { CitingEntries } from './citing-entries'
import { codeAddress } from './code-address'
import { FolderSearch } from './folder-search'
import { FolderTable } from './folder-table'
import { GapList } from './gap-list'
import { Pager } from './pager'

interface FolderProps {
  to: ProjectPaths
  folder: CodeNode
  filters: CodeFilters
}

interface FolderViewProps extends FolderProps {
  gaps: Gap[]
  canWrite: boolean
  /** The open tab's list. */
  children: ReactNode
}

export function FolderView({
  to,
  folder,
  filters: { show },
  gaps,
  canWrite,
  children,
}: FolderViewProps): ReactNode {
  const { path, fileCount, entryIds, driftedIds, gapCount } = folder
  const showing = (shown: CodeFilters['show']): string => codeAddress(to, path, { show: shown })
  return (
    <>
      {isGone(folder) && (
        <Callout tone="warn">This folder is gone, and entries still cite what was in it.</Callout>
      )}
      <GapList to={to} gaps={gaps} total={gapCount} canWrite={canWrite} />
      <section aria-label="In this folder" className="space-y-3">
        <LinkTabs
          label="What to list"
          current={show === 'entries' || show === 'drifted' ? show : 'files'}
          tabs={{
            files: { label: 'Files', count: fileCount, href: showing('') },
            entries: { label: 'Entries', count: entryIds.size, href: showing('entries') },
            drifted: { label: 'Drifted', count: driftedIds.size, href: showing('drifted') },
          }}
        />
        {children}
      </section>
    </>
  )
}

export function FolderFiles({
  to,
  folder: { path },
  filters,
  listing,
}: FolderProps & { listing: FolderListing }): ReactNode {
  return (
    <>
      <div id="files" className="flex scroll-mt-16 flex-wrap items-center justify-between gap-2">
        <FolderSearch value={filters.q} />
        <p className="text-xs text-muted">
          Fixes are counted in the last {RECENT_CHANGES.toLocaleString('en')} changes.
        </p>
      </div>
      {listing.total === 0 && <Nothing>No path here has those words.</Nothing>}
      {listing.items.length > 0 && (
        <FolderTable
          to={to}
          listing={listing}
          sort={filters.sort}
          sortedBy={(sort) => codeAddress(to, path, { q: filters.q, sort })}
        />
      )}
      <Pager
        noun="files"
        page={filters.page}
        total={listing.total}
        addressOf={(page) => codeAddress(to, path, { ...filters, page })}
      />
    </>
  )
}

export function FolderEntries({
  to,
  folder: { path },
  filters: { show, page },
  entries: { items, total },
}: FolderProps & { entries: { items: CitingEntry[]; total: number } }): ReactNode {
  return (
    <>
      {total === 0 && (
        <Nothing>
          {show === 'drifted'
            ? 'No entry cites code here that is gone or has moved.'
            : 'No entry cites anything here.'}
        </Nothing>
      )}
      <CitingEntries isFolder to={to} path={path} entries={items} />
      <Pager
        noun="entries"
        page={page}
        total={total}
        size={ENTRIES_PER_PAGE}
        addressOf={(next) => codeAddress(to, path, { show, page: next })}
      />
    </>
  )
}

function Nothing({ children }: { children: string }): ReactNode {
  return <p className="py-8 text-center text-muted">{children}</p>
}
