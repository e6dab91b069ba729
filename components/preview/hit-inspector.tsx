import { ArrowLeft, ArrowUpRight } from 'lucide-react'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { useProject } from '@/components/shell/project-context'
import { useShortcuts } from '@/components/shell/use-shortcuts'
import type { Occasion } from '@/components/trust/feedback-buttons'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/skeleton'
import type { HitView } from '@/lib/reports/output'
import type { OutputView } from '@/lib/reports/preview-output'
import { HitIcon } from './hit-row'
import { ScoreBreakdown } from './score-breakdown'

const HitContent = dynamic(async () => (await import('./hit-content')).HitContent, {
  loading: () => <Skeleton className="h-24" />,
})

const SEARCHED = { entry: 'entries', issue: 'issues', file: 'files' } as const

interface HitInspectorProps {
  hit: HitView
  preview: OutputView
  occasion: Occasion
  actions?: ReactNode
  onClose(): void
}

export function HitInspector({
  hit,
  preview,
  occasion,
  actions,
  onClose,
}: HitInspectorProps): ReactNode {
  const { paths } = useProject()
  useShortcuts({ escape: onClose })
  const threshold =
    preview.groups.find(({ searched }) => searched === SEARCHED[hit.type])?.threshold ?? null

  return (
    <div className="space-y-5 p-5 pt-3">
      <div className="-mx-2 flex flex-wrap">
        <Button autoFocus variant="ghost" className="mr-auto" onClick={onClose}>
          <ArrowLeft /> All hits
        </Button>
        {actions}
        {hit.type !== 'file' && (
          <ButtonLink variant="ghost" href={paths[hit.type](hit.key)}>
            Open {hit.type} <ArrowUpRight />
          </ButtonLink>
        )}
      </div>
      <div className="flex gap-2.5">
        <HitIcon hit={hit} />
        <div className="min-w-0 space-y-1">
          <h2 dir="auto" className="text-base font-semibold wrap-anywhere">
            {hit.title}
          </h2>
          <p className="flex flex-wrap items-center gap-2 text-xs text-muted">
            {hit.type !== 'file' && <span className="font-mono wrap-anywhere">{hit.key}</span>}
            {hit.note && (
              <Badge tone="warn" className="max-w-none">
                {hit.note}
              </Badge>
            )}
          </p>
        </div>
      </div>
      <HitContent hit={hit} occasion={occasion}>
        <ScoreBreakdown explanation={hit.explanation} threshold={threshold} />
      </HitContent>
    </div>
  )
}
