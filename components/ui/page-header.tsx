import { ChevronRight } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { cn } from './cn'

interface PageHeaderProps {
  parent?: { href: string; label: string }
  /** The page's heading. */
  title?: string
  /** In place of `title`, on a page whose heading is further down. */
  label?: string
  children?: ReactNode
}

export function PageHeader({ parent, title, label, children }: PageHeaderProps): ReactNode {
  return (
    <div className="flex h-12 shrink-0 items-center gap-1.5 border-b px-5">
      {parent && (
        <>
          <Link href={parent.href} className="max-w-40 truncate text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight className="size-3.5 shrink-0 text-muted" />
        </>
      )}
      {title ? (
        <h1 className="truncate font-medium">{title}</h1>
      ) : (
        <span className="truncate font-medium">{label}</span>
      )}
      <div className="ml-auto flex items-center gap-2 pl-2">{children}</div>
    </div>
  )
}

/** The scrolling part of a page that is one readable column. */
export function PageBody({
  className,
  children,
}: {
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={cn('mx-auto max-w-3xl px-5 py-8', className)}>{children}</div>
    </div>
  )
}

export function SectionLabel({ children }: { children: ReactNode }): ReactNode {
  return <h2 className="mb-2 flex items-center gap-2 text-xs font-medium text-muted">{children}</h2>
}
