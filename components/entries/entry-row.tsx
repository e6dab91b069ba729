import Link from 'next/link'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/entry-content/entry-labels'
import { ROW, ROW_LINK } from '@/components/lists/rows'
import { useProject } from '@/components/project/project-context'
import { Sparkline } from '@/components/trust/sparkline'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { Time } from '@/components/ui/time'
import { counted, humanise } from '@/lib/core/wording'
import type { EntryListItem } from '@/lib/knowledge/library/list-entries'
import { formatConfidence } from '@/lib/model/confidence'
import { isServed } from '@/lib/model/entry'

interface EntryRowProps {
  entry: EntryListItem
  isSelected: boolean
  /** Absent for someone who can do nothing with a selection. */
  onToggle?(): void
}

export function EntryRow({ entry, isSelected, onToggle }: EntryRowProps): ReactNode {
  const { paths } = useProject()
  return (
    <li className={ROW}>
      {onToggle && (
        <label className="relative z-10 -mr-1 -ml-2 grid size-7 shrink-0 place-items-center">
          <input
            type="checkbox"
            aria-label={`Select ${entry.key}`}
            checked={isSelected}
            onChange={onToggle}
            className="size-3.5 opacity-40 group-hover:opacity-100 checked:opacity-100 focus-visible:opacity-100"
          />
        </label>
      )}
      <span className="min-w-8 shrink-0 font-mono text-xs text-muted">{entry.key}</span>
      <KindIcon kind={entry.kind} />
      <Link
        data-row
        dir="auto"
        prefetch={false}
        href={paths.entry(entry.key)}
        className={cn(ROW_LINK, entry.status !== 'active' && 'text-muted')}
      >
        {entry.title}
      </Link>
      <span className="min-w-0 flex-1 basis-0 truncate text-muted max-lg:invisible">
        {entry.summary}
      </span>
      {entry.status !== 'active' && <Badge tone="warn">{humanise(entry.status)}</Badge>}
      {entry.status === 'active' && entry.validity === 'unverified' && (
        <Badge tone="warn">Withheld</Badge>
      )}
      {isServed(entry) && entry.hasDrifted && <Badge tone="warn">Drifted</Badge>}
      {entry.status === 'active' && entry.weakGuidance && (
        <Badge className="max-md:hidden">Weak guidance</Badge>
      )}
      {entry.hasMissingFiles && (
        <Badge tone="warn" className="max-md:hidden">
          File not found
        </Badge>
      )}
      {entry.category && <Badge className="max-md:hidden">{entry.category}</Badge>}
      <span className="w-12 shrink-0 text-right text-xs text-muted tabular-nums max-lg:hidden">
        {entry.timesApplied > 0 && counted(entry.timesApplied, 'use')}
      </span>
      <span
        title="Confidence"
        className="relative flex shrink-0 items-center gap-1.5 text-xs text-muted tabular-nums sm:pl-2"
      >
        <Sparkline values={entry.trend} className="max-sm:hidden" />
        <span className="sr-only">Confidence</span>
        {formatConfidence(entry.confidence)}
      </span>
      <span className="w-22 shrink-0 text-right text-xs text-muted max-sm:hidden">
        <Time value={entry.updatedAt} />
      </span>
    </li>
  )
}
