import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

const WIDTH = 44
const HEIGHT = 18
const INSET = 2

/** Confidences in hundredths, oldest first, always on the whole scale so that rows compare. */
export function Sparkline({
  values,
  className,
}: {
  values: number[]
  className?: string
}): ReactNode {
  const steps = values.length > 1 ? values : [values[0] ?? 0, values[0] ?? 0]
  const points = steps.map((value, at) => [
    INSET + (at / (steps.length - 1)) * (WIDTH - 2 * INSET),
    INSET + (1 - value / 100) * (HEIGHT - 2 * INSET),
  ])
  const [x, y] = points.at(-1)!
  const lastStep = steps.at(-1)! - steps.at(-2)!
  const trend = lastStep < 0 ? 'Falling' : lastStep > 0 ? 'Rising' : 'Steady'
  return (
    <svg
      role="img"
      aria-label={trend}
      width={WIDTH}
      height={HEIGHT}
      className={cn('shrink-0', lastStep < 0 ? 'text-warn' : 'text-accent', className)}
    >
      <polyline
        points={points.join(' ')}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.25}
        strokeLinejoin="round"
      />
      <circle cx={x} cy={y} r={1.75} fill="currentColor" />
    </svg>
  )
}
