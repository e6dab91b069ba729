import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { Meter } from '@/components/ui/meter'

interface GaugeProps {
  value: number
  threshold: number
  /** The value that fills the bar. */
  full: number
}

/** A bar, with a line across it at the threshold. */
export function Gauge({ value, threshold, full }: GaugeProps): ReactNode {
  return (
    <span aria-hidden className="relative block">
      <Meter
        share={value / full}
        className={cn('h-2 w-full bg-line-strong', value < threshold && 'text-warn')}
      />
      <span
        className="absolute -inset-y-1 w-0.5 rounded-full bg-ink ring-2 ring-subtle"
        style={{ left: `${(100 * threshold) / full}%` }}
      />
    </span>
  )
}
