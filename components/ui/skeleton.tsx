import type { ReactNode } from 'react'
import { cn } from './cn'

const WIDTHS = ['w-2/3', 'w-1/2', 'w-3/5', 'w-2/5']

export function Skeleton({ className }: { className: string }): ReactNode {
  return <div className={cn('animate-pulse rounded bg-hover', className)} />
}

export function SkeletonRows({ count }: { count: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-6 p-5">
      {Array.from({ length: count }, (_, row) => (
        <div key={row} className="flex gap-3">
          <Skeleton className="size-4" />
          <Skeleton className={cn('h-4', WIDTHS[row % WIDTHS.length])} />
        </div>
      ))}
    </div>
  )
}
