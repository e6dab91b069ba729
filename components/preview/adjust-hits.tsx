import { EyeOff, Pin, PinOff, Plus, Undo2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { anyOf, Picker, type Picked } from '@/components/lists/picker'
import { Button } from '@/components/ui/button'
import type { DraftOutputKind } from '@/lib/model/output-kinds'
import type { Adjustments } from '@/lib/model/stored-publication'
import { hitId, NO_ADJUSTMENTS, shownKey } from '@/lib/outputs/building/adjustments'
import type { HitView } from '@/lib/outputs/building/output'
import { usePreviewControls } from './preview-context'

const PINNABLE: Record<DraftOutputKind, Picked['type'][]> = {
  brief: ['entry', 'issue'],
  related: ['issue'],
  'prior-art': ['entry'],
  check: ['entry'],
}

/** Each puts a hit on one of the two lists, or takes it off both. */
const MOVES = {
  Pin: { Icon: Pin, to: 'pinned' },
  Add: { Icon: Plus, to: 'pinned' },
  Unpin: { Icon: PinOff, to: null },
  Exclude: { Icon: EyeOff, to: 'excluded' },
  Restore: { Icon: Undo2, to: null },
} as const

export function AdjustHit({ hit, className }: { hit: HitView; className?: string }): ReactNode {
  const { adjustments, adjust } = usePreviewControls()
  return movesFor(hit, adjustments).map((move, at) => {
    const { Icon, to } = MOVES[move]
    return (
      <Button
        // By place, so that the focus stays when Pin turns into Unpin.
        key={at}
        variant={move === 'Add' && hit.isPossible ? 'secondary' : 'ghost'}
        className={className}
        aria-label={`${move} ${shownKey(hit)}`}
        // By the second click of a double click, another button is under the pointer.
        onClick={({ detail }) => detail < 2 && adjust((latest) => adjusted(latest, hitId(hit), to))}
      >
        <Icon /> {move}
      </Button>
    )
  })
}

function movesFor(hit: HitView, { pinned, excluded }: Adjustments): (keyof typeof MOVES)[] {
  if (hit.isRuledOut) return []
  const id = hitId(hit)
  if (excluded.includes(id)) return ['Restore']
  if (hit.isChosen) return [pinned.includes(id) ? 'Unpin' : 'Pin', 'Exclude']
  return [pinned.includes(id) ? 'Unpin' : 'Add']
}

export function PinAnother({
  kind,
  hasChanges,
  except,
}: {
  kind: DraftOutputKind
  hasChanges: boolean
  except?: string
}): ReactNode {
  const { adjust } = usePreviewControls()
  const [isPicking, setIsPicking] = useState(false)
  const types: Picked['type'][] = hasChanges ? [...PINNABLE[kind], 'change'] : PINNABLE[kind]
  const label = `Pin an ${anyOf(types)}`
  return (
    <>
      <Button variant="ghost" onClick={() => setIsPicking(true)}>
        <Pin /> {label}
      </Button>
      {isPicking && (
        <Picker
          title={label}
          types={types}
          except={except}
          onPick={(picked) => {
            setIsPicking(false)
            adjust((latest) => adjusted(latest, hitId(picked), 'pinned'))
          }}
          onClose={() => setIsPicking(false)}
        />
      )}
    </>
  )
}

export function AdjustmentCount(): ReactNode {
  const { adjustments, adjust } = usePreviewControls()
  const { pinned, excluded } = adjustments
  const isAdjusted = pinned.length + excluded.length > 0
  return (
    <div className="flex items-center justify-end gap-1 text-xs text-muted max-sm:order-first max-sm:w-full">
      <span aria-live="polite">
        {isAdjusted && `${pinned.length} pinned, ${excluded.length} excluded`}
      </span>
      {isAdjusted && (
        <Button variant="ghost" onClick={() => adjust(() => NO_ADJUSTMENTS)}>
          Reset
        </Button>
      )}
    </div>
  )
}

function adjusted(
  adjustments: Adjustments,
  id: string,
  list: keyof Adjustments | null,
): Adjustments {
  const listOf = (name: keyof Adjustments): string[] => [
    ...adjustments[name].filter((other) => other !== id),
    ...(name === list ? [id] : []),
  ]
  return { pinned: listOf('pinned'), excluded: listOf('excluded') }
}
