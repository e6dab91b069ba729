'use client'

import type { ReactNode } from 'react'
import { PageError, type PageErrorProps } from '@/components/ui/error-state'

export default function RootError(props: PageErrorProps): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <PageError {...props} />
    </main>
  )
}
