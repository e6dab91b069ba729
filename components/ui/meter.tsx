import type { ReactNode } from 'react'
import { cn } from './cn'

/** A bar that repeats a number shown beside it, so it is hidden from screen readers. */
export function Meter({ share, className }: { share: number; className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(
        'block h-1 w-10 shrink-0 overflow-hidden rounded-full bg-hover text-accent',
        className,
      )}
    >
      <span
        className="block h-full rounded-full bg-current transition-[width]"
        style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }}
      />
    </span>
  )
}
