import { PanelRightOpen } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { hitId } from '@/lib/outputs/building/adjustments'
import { AdjustHit } from './adjust-hits'
import { HitStrength } from './hit-labels'
import { usePreviewControls } from './preview-context'

const SMALL_BUTTON = 'h-6 gap-1 px-1.5 max-sm:[&_svg]:hidden'

/** An item of the rendered text. One that the server tied to a hit gets that hit's controls. */
export function TextItem({
  'data-hit': id,
  children,
}: ComponentProps<'li'> & { 'data-hit'?: string }): ReactNode {
  const { hits, openId, open } = usePreviewControls()
  const hit = hits.find((other) => hitId(other) === id)
  if (!hit) return <li>{children}</li>
  return (
    <li
      key={id}
      data-hit={id}
      className={cn(
        'relative isolate before:absolute before:-inset-y-0.5 before:-right-2 before:-left-7 before:-z-10 before:rounded-lg',
        id === openId ? 'before:bg-accent-soft' : 'hover:before:bg-subtle',
      )}
    >
      {children}
      <div className="not-prose flex flex-wrap items-center gap-x-1 text-xs text-muted select-none">
        <HitStrength hit={hit} />
        {hit.note && <span>· {hit.note}</span>}
        <div className="-mr-1 ml-auto flex">
          <Button
            variant="ghost"
            className={SMALL_BUTTON}
            aria-label={`Open ${hit.title}`}
            aria-expanded={id === openId}
            onClick={() => open(hit)}
          >
            <PanelRightOpen /> Open
          </Button>
          <AdjustHit hit={hit} className={SMALL_BUTTON} />
        </div>
      </div>
    </li>
  )
}
