import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'

export function JudgingNotice(): ReactNode {
  return (
    <p role="status" className="flex gap-1.5 text-xs text-muted">
      <LoaderCircle className="mt-px size-3.5 shrink-0 animate-spin" />
      The language model is reading the top hits, so this may change. You need not wait for it.
    </p>
  )
}
