import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { hitId, shownKey } from '@/lib/outputs/building/adjustments'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'
import { usePreviewControls } from './preview-context'

/** The latest pins, and the hits that were in the text until then. */
interface Change {
  added: string[]
  lost: string[]
}

/** A pin takes a place and some of the budget, so it can push a better hit out of the text. */
export function DisplacedNotice({ output }: { output: OutputView }): ReactNode {
  const { adjust } = usePreviewControls()
  const [before, setBefore] = useState(output)
  const [{ added, lost }, setChange] = useState<Change>({ added: [], lost: [] })
  if (output !== before) {
    setBefore(output)
    const change = changeBetween(before, output)
    if (change.added.length > 0) setChange(change)
  }

  const { pinned, excluded } = output.adjustments
  const displaced = output.leftOut.filter(
    (hit) => lost.includes(hitId(hit)) && !excluded.includes(hitId(hit)) && !hit.isRuledOut,
  )
  if (displaced.length === 0 || !added.some((id) => pinned.includes(id))) return null

  const undo = (): void =>
    adjust((latest) => ({ ...latest, pinned: latest.pinned.filter((id) => !added.includes(id)) }))
  return (
    <Callout
      tone="warn"
      className="top-2 z-10 mx-5 my-2 shrink-0 max-lg:sticky"
      action={<Button onClick={undo}>Undo</Button>}
    >
      {displaced.map((hit) => (
        <p key={hitId(hit)}>
          That pushed out “<bdi>{hit.title}</bdi>”{hit.type !== 'file' && ` (${shownKey(hit)})`}.{' '}
          {hit.note}.
        </p>
      ))}
    </Callout>
  )
}

function changeBetween(before: OutputView, after: OutputView): Change {
  const shownIn = ({ groups }: OutputView): string[] =>
    groups.flatMap(({ hits }) => hits.map(hitId))
  return {
    added: after.adjustments.pinned.filter((id) => !before.adjustments.pinned.includes(id)),
    lost: shownIn(before).filter((id) => !shownIn(after).includes(id)),
  }
}
