'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useTransition } from 'react'

/** Reads the page again and again for as long as it is rendered, to follow background work. */
export function KeepFresh({ pauseMs = 800 }: { pauseMs?: number }): null {
  const router = useRouter()
  const [isReading, startReading] = useTransition()
  useEffect(() => {
    if (isReading) return
    const timer = setTimeout(() => startReading(() => router.refresh()), pauseMs)
    return () => clearTimeout(timer)
  }, [isReading, router, pauseMs])
  return null
}
