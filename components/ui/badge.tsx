import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const TONES = {
  neutral: 'border text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}

type BadgeProps = ComponentProps<'span'> & { tone?: keyof typeof TONES }

export function Badge({ tone = 'neutral', className, ...props }: BadgeProps): ReactNode {
  const shape =
    'inline-block h-5 max-w-48 shrink-0 content-center truncate rounded-full px-2 align-middle text-xs font-normal'
  return <span className={cn(shape, TONES[tone], className)} {...props} />
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-grid h-5 min-w-5 place-items-center rounded border bg-surface px-1 font-sans text-xs text-muted">
      {children}
    </kbd>
  )
}

/** A button's shortcut, after its label. */
export function ButtonKey({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd aria-hidden className="font-sans text-xs font-normal uppercase opacity-80 max-lg:hidden">
      {children}
    </kbd>
  )
}
