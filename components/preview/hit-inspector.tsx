import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowUpRight, X } from 'lucide-react'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useShortcuts } from '@/components/keyboard/use-shortcuts'
import { useProject } from '@/components/project/project-context'
import type { Occasion } from '@/components/trust/hit-answers'
import { Button, ButtonLink } from '@/components/ui/button'
import { ErrorState } from '@/components/ui/error-state'
import { Skeleton, SkeletonRows } from '@/components/ui/skeleton'
import { hitId, shownKey } from '@/lib/outputs/building/adjustments'
import type { HitView } from '@/lib/outputs/building/output'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import { AdjustHit } from './adjust-hits'
import { HitIcon, HitStrength } from './hit-labels'

const HitContent = dynamic(async () => (await import('./hit-content')).HitContent, {
  loading: () => <Skeleton className="h-24" />,
})

interface HitInspectorProps {
  request: InspectionRequest
  /** What the output has of it, to show at once. Absent for something that it does not list. */
  listed?: HitView
  occasion: Occasion
  onClose(): void
}

export function HitInspector({ request, listed, occasion, onClose }: HitInspectorProps): ReactNode {
  const { key: project, paths } = useProject()
  useShortcuts({ escape: onClose })
  const {
    data: inspection,
    error,
    refetch,
  } = useQuery({
    ...queries.inspect(project, request),
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
  })
  const hit = listed ?? inspection?.hit

  return (
    <section
      ref={bringIntoView}
      aria-label="The open hit"
      data-hit={hitId(request)}
      className="relative min-w-0 space-y-4 p-5 pt-2 max-lg:min-h-dvh lg:overflow-y-auto lg:border-l"
    >
      <div className="-mx-2.5 mb-2 flex flex-wrap">
        <Button
          autoFocus
          variant="ghost"
          className="mr-auto"
          aria-label="Close the hit"
          onClick={onClose}
        >
          <X /> Close
        </Button>
        {hit && (listed || inspection?.isEligible) && <AdjustHit hit={hit} />}
        {hit && (
          <ButtonLink
            variant="ghost"
            href={paths[hit.type === 'file' ? 'code' : hit.type](hit.key)}
          >
            Open {hit.type} <ArrowUpRight />
          </ButtonLink>
        )}
      </div>
      {hit && (
        <div className="flex gap-2.5">
          <HitIcon hit={hit} />
          <div className="min-w-0 space-y-1">
            <h2 dir="auto" className="text-base font-semibold wrap-anywhere">
              {hit.title}
            </h2>
            <p className="flex flex-wrap items-center gap-x-1 text-xs wrap-anywhere text-muted">
              <HitStrength hit={hit} />
              {hit.type !== 'file' && <span>· {shownKey(hit)}</span>}
            </p>
          </div>
        </div>
      )}
      {error && <ErrorState message={error.message} onRetry={() => void refetch()} />}
      {!error && !inspection && <SkeletonRows count={6} />}
      {!error && inspection && <HitContent inspection={inspection} occasion={occasion} />}
    </section>
  )
}

/** On a narrow screen it takes the text's place, and the page may be scrolled far down. */
function bringIntoView(inspector: HTMLElement | null): void {
  inspector?.scrollIntoView({ block: 'nearest' })
}
