import type { ReactNode } from 'react'
import { hitId } from '@/lib/outputs/building/adjustments'
import type { HitView } from '@/lib/outputs/building/output'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'
import { HitList } from './hit-list'

/** What was found and has no item in the text, the likeliest first. */
export function OtherHits({ output }: { output: OutputView }): ReactNode {
  const { leftOut, fixes = [], alreadyLinked = [], adjustments } = output
  const isExcluded = (hit: HitView): boolean => adjustments.excluded.includes(hitId(hit))
  const missed = leftOut.filter((hit) => !isExcluded(hit))
  return (
    <>
      <Hits
        title="Possibly related"
        hint="Not in the text unless you add it"
        hits={missed.filter(({ isPossible }) => isPossible)}
      />
      <Hits title="Named under an issue" hits={fixes} />
      <Hits title="Excluded" hits={leftOut.filter(isExcluded)} />
      <Hits title="Already linked" hits={alreadyLinked} />
      <Hits title="Left out, and why" hits={missed.filter(({ isPossible }) => !isPossible)} />
    </>
  )
}

function Hits({ title, hint, hits }: { title: string; hint?: string; hits: HitView[] }): ReactNode {
  if (hits.length === 0) return null
  return (
    <section aria-label={title}>
      <div className="mb-2 flex flex-wrap justify-between gap-x-3 text-xs">
        <h2 className="font-medium">{title}</h2>
        {hint && <p className="text-muted">{hint}</p>}
      </div>
      <HitList hits={hits} />
    </section>
  )
}
