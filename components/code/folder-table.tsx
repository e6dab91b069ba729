import { File, FileX, Folder, FolderX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { ROW, ROW_LINK } from '@/components/lists/rows'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { Meter } from '@/components/ui/meter'
import { counted, humanise } from '@/lib/core/wording'
import type { FolderItem, FolderListing, FolderOrder } from '@/lib/workflows/code-map/list-folder'

const COLUMNS = { entries: 'w-11 md:w-24', drifted: 'w-11 md:w-16', fixes: 'w-9 md:w-24' }
const FIGURES = ['entries', 'drifted', 'fixes'] as const

interface FolderTableProps {
  to: ProjectPaths
  listing: FolderListing
  sort: FolderOrder
  sortedBy(order: FolderOrder): string
}

export function FolderTable({ to, listing, sort, sortedBy }: FolderTableProps): ReactNode {
  const heading = (order: FolderOrder, className: string): ReactNode => (
    <Link
      key={order}
      prefetch={false}
      scroll={false}
      href={sortedBy(order)}
      aria-label={`Sort by ${order}`}
      aria-current={order === sort || undefined}
      className={cn(
        'py-2 hover:text-ink aria-current:font-medium aria-current:text-ink',
        className,
      )}
    >
      {humanise(order)}
    </Link>
  )
  return (
    <div className="overflow-hidden rounded-lg border">
      <div className="flex gap-2.5 border-b bg-subtle px-3 text-xs text-muted">
        {heading('name', 'mr-auto')}
        {FIGURES.map((order) => heading(order, cn('text-right', COLUMNS[order])))}
      </div>
      <ul aria-label="Files and folders">
        {listing.items.map((item) => (
          <Row key={item.path} to={to} item={item} most={listing.most} />
        ))}
      </ul>
    </div>
  )
}

interface RowProps {
  to: ProjectPaths
  item: FolderItem
  most: FolderListing['most']
}

function Row({ to, item, most }: RowProps): ReactNode {
  const { isFolder, isGone, gaps } = item
  const Icon = isFolder ? (isGone ? FolderX : Folder) : isGone ? FileX : File
  return (
    <li className={cn(ROW, 'h-9 px-3 last:border-b-0')}>
      <Icon className={cn('size-4 shrink-0 text-muted', isFolder && 'fill-hover')} />
      <Link
        data-row
        prefetch={false}
        href={to.code(item.path)}
        title={item.name}
        className={cn(ROW_LINK, !isFolder && 'font-normal', isGone && 'text-muted line-through')}
      >
        {item.name}
        {isFolder && <span className="sr-only">, a folder</span>}
      </Link>
      {isGone && <Badge className="max-sm:sr-only">Gone</Badge>}
      {gaps > 0 && (
        <Badge tone="bad" className="max-sm:sr-only">
          {isFolder ? counted(gaps, 'gap') : 'Gap'}
        </Badge>
      )}
      <Figure of="entries" count={item.entries} most={most.entries} className="ml-auto" />
      <Figure of="drifted" count={item.drifted} className="font-medium text-warn" />
      <Figure
        of="fixes"
        count={item.fixes}
        most={most.fixes}
        className={gaps > 0 ? 'text-bad' : 'text-muted'}
      />
    </li>
  )
}

interface FigureProps {
  of: keyof typeof COLUMNS
  count: number
  /** What a full bar stands for. Without it there is no bar. */
  most?: number
  className: string
}

function Figure({ of, count, most, className }: FigureProps): ReactNode {
  const shape = 'flex shrink-0 items-center justify-end gap-2 text-xs tabular-nums'
  return (
    <span className={cn(shape, COLUMNS[of], className)}>
      {count > 0 && (
        <>
          <span className="sr-only"> {humanise(of)}: </span>
          {count.toLocaleString('en')}
          {most && (
            <Meter
              share={Math.max(count / most, 0.08)}
              className={cn('max-md:hidden', of === 'fixes' && 'text-inherit')}
            />
          )}
        </>
      )}
    </span>
  )
}
