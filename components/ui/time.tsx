'use client'

import type { ReactNode } from 'react'
import { useIsHydrated } from './use-is-hydrated'

/** A date in the reader's time zone; the server, which does not know it, uses UTC. */
export function Time({ value, withTime }: { value: Date | string; withTime?: boolean }): ReactNode {
  const date = new Date(value)
  const timeZone = useIsHydrated() ? undefined : 'UTC'
  const format = (timeStyle?: 'short'): string =>
    date.toLocaleString('en', { dateStyle: 'medium', timeStyle, timeZone, hourCycle: 'h23' })
  return (
    // Node and the browser can differ in the spaces that they put into a date.
    <time
      dateTime={date.toISOString()}
      title={format('short')}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {format(withTime ? 'short' : undefined)}
    </time>
  )
}
