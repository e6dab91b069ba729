import type { ReactNode } from 'react'
import { cn } from './cn'

export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className={cn('shrink-0 fill-accent', className)}>
      <rect x="9" y="3" width="7" height="5" rx="2.5" opacity="0.55" />
      <rect x="5" y="9.5" width="13" height="5" rx="2.5" opacity="0.78" />
      <rect x="3" y="16" width="18" height="5" rx="2.5" />
    </svg>
  )
}
