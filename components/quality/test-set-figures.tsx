import type { ReactNode } from 'react'
import { Meter } from '@/components/ui/meter'
import { SectionLabel } from '@/components/ui/page-header'
import { counted } from '@/lib/core/wording'
import type { OutputKind } from '@/lib/model/output-kinds'
import { depthFor, figuresAt, type TestSet } from '@/lib/outputs/quality/test-set'

export interface Thresholds {
  saved: number
  tried: number
}

const TEXTS = {
  duplicates: {
    title: 'The tracker’s duplicates',
    empty:
      'No duplicate links were found. Cairn looks for “Duplicate of #12” in resolutions and comments.',
  },
  judged: {
    title: 'Your team’s test set',
    empty:
      'Nothing is judged yet. Open a hit on any issue, and choose Useful or Not relevant. For one that was missed, start from “Why not…?”.',
  },
}

export function TestSetFigures({
  set,
  kind,
  limit,
  thresholds,
}: {
  set: TestSet
  kind: OutputKind
  limit: number
  thresholds: Thresholds
}): ReactNode {
  const { title, empty } = TEXTS[set.name]
  const now = figuresAt(thresholds.saved, set.cases, limit)
  const tried = figuresAt(thresholds.tried, set.cases, limit)
  const ofIssues = { of: tried.questions, unit: 'issue' }
  return (
    <section aria-label={title}>
      <SectionLabel>
        {title}
        {set.cases.length > 0 && (
          <span className="font-normal">{counted(set.cases.length, 'pair')}</span>
        )}
      </SectionLabel>
      {set.cases.length + set.unranked === 0 && (
        <p className="rounded-lg border border-dashed border-line-strong px-3 py-2.5 text-muted">
          {empty}
        </p>
      )}
      {set.cases.length > 0 && (
        <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          <Figure name="Found and shown" count={tried.shown} was={now.shown} {...ofIssues} />
          <Figure name={`In the top ${limit}`} count={tried.withinLimit} {...ofIssues} />
          <Figure name={`In the top ${depthFor(limit)}`} count={tried.withinDepth} {...ofIssues} />
          <Figure
            name="Irrelevant, yet shown"
            count={tried.irrelevantShown}
            was={now.irrelevantShown}
            of={tried.irrelevant}
            unit="pair"
            isBad
          />
        </dl>
      )}
      {set.unranked > 0 && (
        <p className="mt-2 text-muted">
          This leaves out {counted(set.unranked, 'pair')}, since{' '}
          {kind === 'related'
            ? 'a report does not rank issues that are already linked: a parent, a child, a sibling or a dependency.'
            : 'a brief ranks only earlier issues.'}
        </p>
      )}
    </section>
  )
}

interface FigureProps {
  name: string
  count: number
  /** At the saved threshold. */
  was?: number
  of: number
  unit: string
  isBad?: boolean
}

function Figure({ name, count, was = count, of, unit, isBad }: FigureProps): ReactNode {
  if (of === 0) return null
  return (
    <div className="rounded-lg border px-3 py-2.5">
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="space-y-1.5 tabular-nums">
        <p className="text-xl font-semibold">{Math.round((100 * count) / of)}%</p>
        <Meter share={count / of} className={isBad ? 'w-full text-warn' : 'w-full'} />
        <p className="text-xs text-muted">
          {count} of {counted(of, unit)}
          {was !== count && `; now ${was}`}
        </p>
      </dd>
    </div>
  )
}
