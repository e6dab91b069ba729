import { CircleHelp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { anyOf, Picker, type Picked } from '@/components/lists/picker'
import { Button } from '@/components/ui/button'
import type { DraftOutputKind } from '@/lib/model/output-kinds'

/** Any entry, issue or change may be asked about; the kind that this output lists comes first. */
export function WhyNot({
  kind,
  hasChanges,
  onPick,
}: {
  kind: DraftOutputKind
  hasChanges: boolean
  onPick(picked: Picked): void
}): ReactNode {
  const [isPicking, setIsPicking] = useState(false)
  const changes: Picked['type'][] = hasChanges ? ['change'] : []
  return (
    <>
      <Button variant="ghost" onClick={() => setIsPicking(true)}>
        <CircleHelp /> Why not…?
      </Button>
      {isPicking && (
        <Picker
          hasEveryEntry
          title={`Which ${anyOf(['entry', 'issue', ...changes])} did you expect?`}
          types={
            kind === 'related' ? ['issue', ...changes, 'entry'] : ['entry', 'issue', ...changes]
          }
          onPick={onPick}
          onClose={() => setIsPicking(false)}
        />
      )}
    </>
  )
}
