import Link from 'next/link'
import { useState, type ReactNode } from 'react'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { SectionLabel } from '@/components/ui/page-header'
import { hitId } from '@/lib/outputs/building/adjustments'
import { ordinal } from '@/lib/core/wording'
import { asPercent } from '@/lib/model/chance'
import type { OutputKind } from '@/lib/model/output-kinds'
import type { Quality } from '@/lib/outputs/quality/measure-quality'
import { depthFor, isShownAt, type TestCase } from '@/lib/outputs/quality/test-set'
import type { Thresholds } from './test-set-figures'

const FIRST_ROWS = 8

interface Row extends Pick<TestCase, 'issue' | 'hit'> {
  /** Absent when nobody has judged it. */
  isRelevant?: boolean
  detail: string
}

/** The hits between the saved threshold and the one being tried: the known ones first. */
export function ThresholdChanges({
  quality,
  thresholds,
}: {
  quality: Quality
  thresholds: Thresholds
}): ReactNode {
  const { saved, tried } = thresholds
  if (saved === tried) return null
  const known = quality.sets.flatMap(({ cases }) => cases)
  const recent = quality.recent.flatMap(({ issue, hits }) =>
    hits.map((hit) => ({ issue, hit, showableAt: hit.showableAt })),
  )
  const rows = [...known, ...recent]
    .filter((pair) => isShownAt(saved, pair) !== isShownAt(tried, pair))
    .map((pair) => ({ ...pair, detail: asPercent(pair.showableAt!) }))
  return (
    <CaseList
      title={tried > saved ? 'Hits that would go' : 'Hits that would appear'}
      kind={quality.kind}
      rows={rows}
    />
  )
}

export function MissedCases({
  quality: { sets, kind, limit },
  threshold,
}: {
  quality: Quality
  threshold: number
}): ReactNode {
  const rows = sets
    .flatMap(({ cases }) => cases)
    .filter((known) => known.isRelevant !== isShownAt(threshold, known))
    .map((known) => ({ ...known, detail: outcomeOf(known, threshold, limit) }))
  return (
    rows.length > 0 && (
      <CaseList title="Where Cairn disagrees with your team" kind={kind} rows={rows} />
    )
  )
}

function outcomeOf(known: TestCase, threshold: number, limit: number): string {
  const { position, showableAt, obstacle } = known
  const place = position ? ordinal(position) : `past ${ordinal(depthFor(limit))}`
  if (showableAt === null) return position ? `${place}, ${obstacle.toLowerCase()}` : place
  return `${place}, ${showableAt < threshold ? 'below the threshold' : 'shown unaided'}`
}

function CaseList({
  title,
  kind,
  rows: given,
}: {
  title: string
  kind: OutputKind
  rows: Row[]
}): ReactNode {
  const { paths } = useProject()
  const [isWhole, setIsWhole] = useState(false)
  const addressOf = ({ issue, hit }: Row): string => paths.preview(issue.key, kind, hitId(hit))
  const addresses = given.map(addressOf)
  const rows = given.filter((_row, at) => addresses.indexOf(addresses[at]!) === at)

  return (
    <section aria-label={title}>
      <SectionLabel>
        {title} <span className="font-normal">{rows.length}</span>
      </SectionLabel>
      {rows.length === 0 && (
        <p className="text-muted">None, among the known pairs and the newest issues.</p>
      )}
      <ul className="divide-y overflow-hidden rounded-lg border empty:hidden">
        {rows.slice(0, isWhole ? undefined : FIRST_ROWS).map((row) => (
          <li key={addressOf(row)}>
            <Link
              prefetch={false}
              href={addressOf(row)}
              className="flex items-center gap-3 px-3 py-2 -outline-offset-2 hover:bg-subtle"
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate">
                  <span className="font-mono text-xs text-muted">{row.hit.key}</span>{' '}
                  <bdi>{row.hit.title}</bdi>
                </span>
                <span className="block truncate text-xs text-muted">
                  for <span className="font-mono">{row.issue.key}</span>{' '}
                  <bdi>{row.issue.title}</bdi>
                </span>
              </span>
              {row.isRelevant !== undefined && (
                <Badge tone={row.isRelevant ? 'good' : 'warn'}>
                  {row.isRelevant ? 'Relevant' : 'Not relevant'}
                </Badge>
              )}
              <span className="text-right text-xs text-muted tabular-nums max-sm:max-w-20">
                {row.detail}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {!isWhole && rows.length > FIRST_ROWS && (
        <Button variant="ghost" className="mt-1" onClick={() => setIsWhole(true)}>
          Show all {rows.length}
        </Button>
      )}
    </section>
  )
}
