import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'

interface ErrorStateProps {
  message: string
  isPage?: boolean
  onRetry(): void
}

export function ErrorState({ message, isPage, onRetry }: ErrorStateProps): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title="This could not be loaded"
        isPage={isPage}
        actions={<Button onClick={() => onRetry()}>Try again</Button>}
      >
        {message}
      </EmptyState>
    </div>
  )
}

export interface PageErrorProps {
  error: { digest?: string } | null
  retry(): void
}

export function PageError({ error, retry }: PageErrorProps): ReactNode {
  const reference = error?.digest ? ` The server’s log has it as ${error.digest}.` : ''
  return <ErrorState isPage message={`Sorry, something went wrong.${reference}`} onRetry={retry} />
}
