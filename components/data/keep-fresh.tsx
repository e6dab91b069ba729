'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useTransition } from 'react'

const PAUSE_MS = 800

/** Reads the page again and again for as long as it is rendered, to follow background work. */
export function KeepFresh(): null {
  const router = useRouter()
  const [isReading, startReading] = useTransition()
  useEffect(() => {
    if (isReading) return
    const timer = setTimeout(() => startReading(() => router.refresh()), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [isReading, router])
  return null
}
