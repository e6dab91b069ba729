import { Signpost } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from './button'
import { EmptyState } from './empty-state'

interface NotFoundStateProps {
  back: { href: string; label: string }
  children: ReactNode
}

export function NotFoundState({ back, children }: NotFoundStateProps): ReactNode {
  return (
    <EmptyState
      isPage
      icon={Signpost}
      title="Not found"
      actions={<ButtonLink href={back.href}>{back.label}</ButtonLink>}
    >
      {children}
    </EmptyState>
  )
}
