import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { updateProjectAction } from '@/app/projects/[project]/settings/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { counted } from '@/lib/core/wording'
import { asPercent, thresholdAt } from '@/lib/model/chance'
import { NUMBER_SETTINGS } from '@/lib/model/project-settings'
import type { Quality } from '@/lib/outputs/quality/measure-quality'
import { isShownAt } from '@/lib/outputs/quality/test-set'
import { ThresholdChanges, MissedCases } from './case-lists'
import { TestSetFigures, type Thresholds } from './test-set-figures'

const SETTINGS = { issues: 'issueStrictness', entries: 'entryStrictness' } as const

export function ThresholdExplorer({ quality }: { quality: Quality }): ReactNode {
  const { can } = useProject()
  const { list, usualThreshold, limit, sets, recent } = quality
  const [strictness, setStrictness] = useState(quality.strictness)
  const save = useProjectAction(updateProjectAction, {
    onSuccess: () => toast('Saved the strictness'),
    onError: toastError,
  })
  const { min, max, initial } = NUMBER_SETTINGS[SETTINGS[list]]
  const thresholds: Thresholds = {
    saved: thresholdAt(usualThreshold, quality.strictness),
    tried: thresholdAt(usualThreshold, strictness),
  }
  const isTrying = strictness !== quality.strictness
  const answeredAt = (threshold: number): number =>
    recent.filter(({ hits }) => hits.some((hit) => isShownAt(threshold, hit))).length

  return (
    <>
      <section aria-label="Strictness" className="space-y-3 rounded-lg border p-4">
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <label htmlFor="strictness" className="mr-auto font-medium">
            At a strictness of {strictness}, a hit needs a chance of {asPercent(thresholds.tried)}{' '}
            that it helps{' '}
            <span className="font-normal text-muted">
              {strictness === initial ? '(the default)' : `(the default is ${initial})`}
            </span>
          </label>
          {isTrying && (
            <Button variant="ghost" onClick={() => setStrictness(quality.strictness)}>
              Back to {quality.strictness}
            </Button>
          )}
          {isTrying && can['settings.manage'] && (
            <Button
              variant="primary"
              isBusy={save.isPending}
              onClick={() =>
                save.mutate({
                  [SETTINGS[list]]: strictness,
                  seen: { [SETTINGS[list]]: quality.strictness },
                })
              }
            >
              Use this strictness
            </Button>
          )}
        </div>
        <input
          id="strictness"
          type="range"
          min={min}
          max={max}
          step={5}
          value={strictness}
          aria-valuetext={`${strictness}, a chance of ${asPercent(thresholds.tried)}`}
          onChange={(event) => setStrictness(event.target.valueAsNumber)}
          className="block w-full"
        />
        <p className="flex justify-between text-xs text-muted">
          <span>More hits</span> <span>Fewer, surer hits</span>
        </p>
        <p role="status" hidden={recent.length === 0} className="text-muted">
          {answeredAt(thresholds.tried)} of the {counted(recent.length, 'newest issue')} would get a
          hit
          {isTrying && `; ${answeredAt(thresholds.saved)} do now`}.
          {isTrying && !can['settings.manage'] && ' Only a lead can change the strictness.'}
        </p>
      </section>
      {sets.map((set) => (
        <TestSetFigures
          key={set.name}
          set={set}
          kind={quality.kind}
          limit={limit}
          thresholds={thresholds}
        />
      ))}
      <ThresholdChanges quality={quality} thresholds={thresholds} />
      <MissedCases quality={quality} threshold={thresholds.tried} />
    </>
  )
}
