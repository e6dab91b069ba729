import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  /** The title is the page's heading when nothing else is on the page. */
  isPage?: boolean
  /** The next step. */
  actions?: ReactNode
  children: ReactNode
}

export function EmptyState({
  icon: Icon,
  title,
  isPage,
  actions,
  children,
}: EmptyStateProps): ReactNode {
  const Heading = isPage ? 'h1' : 'h2'
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center px-5 py-16 text-center">
      <div className="mb-4 grid size-10 place-items-center rounded-xl border bg-subtle text-muted">
        <Icon className="size-4.5" />
      </div>
      <Heading className="text-base font-semibold">{title}</Heading>
      <p className="mt-1 wrap-anywhere text-muted">{children}</p>
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  )
}
