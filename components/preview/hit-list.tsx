import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { hitId, shownKey } from '@/lib/outputs/building/adjustments'
import type { HitView } from '@/lib/outputs/building/output'
import { AdjustHit } from './adjust-hits'
import { HitIcon, HitStrength } from './hit-labels'
import { usePreviewControls } from './preview-context'

/** Hits that have no item in the text. */
export function HitList({ hits }: { hits: HitView[] }): ReactNode {
  const { open } = usePreviewControls()
  return (
    <ul className="divide-y overflow-hidden rounded-lg border bg-surface">
      {hits.map((hit) => (
        <li
          key={hitId(hit)}
          data-hit={hitId(hit)}
          className="relative flex gap-2.5 py-2 pr-2 pl-3 hover:bg-subtle"
        >
          <HitIcon hit={hit} />
          <div className="min-w-0 flex-1 space-y-0.5">
            <button
              type="button"
              dir="auto"
              onClick={() => open(hit)}
              className={cn(
                'block text-start after:absolute after:inset-0',
                hit.isPossible && 'font-medium',
              )}
            >
              <span className="line-clamp-2 wrap-anywhere">{hit.title}</span>
            </button>
            {hit.isPossible && hit.type !== 'file' && hit.line && (
              <p dir="auto" className="line-clamp-2 text-xs wrap-anywhere text-muted">
                {hit.line.replaceAll('`', '')}
              </p>
            )}
            <p className="flex items-center gap-x-1 text-xs whitespace-nowrap text-muted">
              <HitStrength hit={hit} />
              {hit.type !== 'file' && <span className="truncate">· {shownKey(hit)}</span>}
            </p>
            {!hit.isPossible && <p className="text-xs wrap-anywhere text-muted">{hit.note}</p>}
          </div>
          <AdjustHit hit={hit} className="relative h-6 gap-1 px-1.5 text-xs" />
        </li>
      ))}
    </ul>
  )
}
