import { LoaderCircle, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { describeMeaning, type MeaningState } from '@/lib/search/meaning-state'

/** Says whether a ranking used the embedding model. */
export function MeaningNotice({ state }: { state: MeaningState }): ReactNode {
  return (
    <p
      aria-live="polite"
      className="flex gap-1.5 text-xs wrap-anywhere text-muted [&_svg]:mt-px [&_svg]:size-3.5 [&_svg]:shrink-0"
    >
      {state.status === 'indexing' && <LoaderCircle className="animate-spin" />}
      {state.status === 'unavailable' && <TriangleAlert className="text-warn" />}
      {describeMeaning(state)}
    </p>
  )
}
