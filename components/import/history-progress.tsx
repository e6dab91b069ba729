import type { ReactNode } from 'react'
import { Meter } from '@/components/ui/meter'
import { counted } from '@/lib/core/wording'
import type { HistoryStatus } from '@/lib/repository/changes/get-history-status'

export function HistoryProgress({
  history: { changeCount, remaining, isShallow },
  className,
}: {
  history: HistoryStatus
  className?: string
}): ReactNode {
  if (remaining === null) return null
  return (
    <p className={className}>
      {counted(changeCount, 'change')} from its history
      {remaining > 0 && `, and ${remaining.toLocaleString('en')} to go`}
      {isShallow && '. This is a shallow clone, which lacks the older ones.'}
      {remaining > 0 && (
        <Meter share={changeCount / (changeCount + remaining)} className="mt-1.5 w-56" />
      )}
    </p>
  )
}
