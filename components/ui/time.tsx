'use client'

import type { ReactNode } from 'react'
import { useIsHydrated } from './use-is-hydrated'

// Made once, since making one takes far longer than using it.
const LOCAL = formatsIn(undefined)
const UTC = formatsIn('UTC')

/** A date in the reader's time zone; the server, which does not know it, uses UTC. */
export function Time({ value, withTime }: { value: Date | string; withTime?: boolean }): ReactNode {
  const date = new Date(value)
  const formats = useIsHydrated() ? LOCAL : UTC
  return (
    // Node and the browser can differ in the spaces that they put into a date.
    <time
      dateTime={date.toISOString()}
      title={formats.withTime.format(date)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {(withTime ? formats.withTime : formats.dateOnly).format(date)}
    </time>
  )
}

function formatsIn(timeZone?: string): Record<'dateOnly' | 'withTime', Intl.DateTimeFormat> {
  const options = { dateStyle: 'medium', hourCycle: 'h23', timeZone } as const
  return {
    dateOnly: new Intl.DateTimeFormat('en', options),
    withTime: new Intl.DateTimeFormat('en', { ...options, timeStyle: 'short' }),
  }
}
