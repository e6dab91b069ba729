import type { ReactNode } from 'react'
import { NotFoundState } from '@/components/ui/not-found-state'

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <NotFoundState back={{ href: '/', label: 'Go to your projects' }}>
        The address may be mistyped, or it is in a project that you are not a member of.
      </NotFoundState>
    </main>
  )
}
