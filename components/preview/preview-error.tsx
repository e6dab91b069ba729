import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { useUrlState } from '@/components/data/use-url-state'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { ErrorState } from '@/components/ui/error-state'
import type { DraftOutputKind } from '@/lib/model/output-kinds'
import { parseAdjustments } from './preview-address'

interface PreviewErrorProps {
  error: Error
  /** The outputs that were asked for. */
  kinds: readonly DraftOutputKind[]
  onRetry(): void
}

export function PreviewError({ error, kinds, onRetry }: PreviewErrorProps): ReactNode {
  const [url, setUrl] = useUrlState()
  const isAddressAtFault = kinds.some((kind) => url[kind] && !parseAdjustments(url[kind]))
  if (!isAddressAtFault) return <ErrorState message={error.message} onRetry={onRetry} />
  const reset = (): void => setUrl(Object.fromEntries([...kinds, 'hit'].map((name) => [name, ''])))
  return (
    <EmptyState
      icon={Unlink}
      title="This address is incomplete"
      actions={<Button onClick={reset}>Reset the preview</Button>}
    >
      The pins and exclusions in this link cannot be read. It may have been cut off when it was
      copied.
    </EmptyState>
  )
}
