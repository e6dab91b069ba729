import { FileText, GitCommitHorizontal } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/entry-content/entry-labels'
import { StateIcon } from '@/components/issues/state-icon'
import { cn } from '@/components/ui/cn'
import { Meter } from '@/components/ui/meter'
import { asPercent, describeChance } from '@/lib/model/chance'
import type { HitView } from '@/lib/outputs/building/output'

/** The classic rankers count, so their scores are often whole. */
export function formatScore(score: number): string {
  return Number.isInteger(score) ? String(score) : score.toFixed(3)
}

export function HitIcon({ hit }: { hit: HitView }): ReactNode {
  if (hit.type === 'entry') return <KindIcon kind={hit.kind} className="mt-0.5" />
  if (hit.type === 'issue') return <StateIcon issue={hit} className="mt-0.5" />
  const Icon = hit.type === 'change' ? GitCommitHorizontal : FileText
  return <Icon className="mt-0.5 size-4 shrink-0 text-muted" />
}

/** Its chance in words and figures, or its score where there is no chance. */
export function HitStrength({ hit }: { hit: HitView }): ReactNode {
  const { chance, explanation, isChosen, isPossible } = hit
  if (hit.isRuledOut) return <span>Ruled out</span>
  if (!chance)
    return explanation.score > 0 ? (
      <span className="tabular-nums">Score {formatScore(explanation.score)}</span>
    ) : (
      <span>No word in common</span>
    )
  return (
    <span className="inline-flex items-center gap-1.5 whitespace-nowrap">
      <Meter
        share={chance.value}
        className={cn('w-6 bg-line-strong', !isChosen && (isPossible ? 'text-warn' : 'text-muted'))}
      />
      <span className="font-medium text-ink tabular-nums">{asPercent(chance.value)}</span>{' '}
      {describeChance(chance.value)}
    </span>
  )
}
