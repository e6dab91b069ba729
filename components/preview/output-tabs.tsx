import { Tabs } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { useUrlState } from '@/components/data/use-url-state'
import { useShortcuts } from '@/components/keyboard/use-shortcuts'
import type { Occasion } from '@/components/trust/hit-answers'
import { cn } from '@/components/ui/cn'
import { TAB } from '@/components/ui/tab-styles'
import type { Adjustments } from '@/lib/model/stored-publication'
import { hitId, NO_ADJUSTMENTS } from '@/lib/outputs/building/adjustments'
import { allHits } from '@/lib/outputs/building/output'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'
import { AdjustmentCount, PinAnother } from './adjust-hits'
import { DisplacedNotice } from './displaced-notice'
import { HitInspector } from './hit-inspector'
import { JudgingNotice } from './judging-notice'
import { MeaningNotice } from './meaning-notice'
import { OtherHits } from './other-hits'
import { OutputText } from './output-text'
import { parseAdjustments, parseHitId } from './preview-address'
import { PreviewContext, type HitName } from './preview-context'
import { useFocusOnHit } from './use-focus-on-hit'
import { ViewMenu, type TextForm } from './view-menu'
import { WhyNot } from './why-not'

interface OutputTabsProps {
  tabs: { name: string; label: string; output?: OutputView }[]
  /** Which output is shown, and for what. */
  question: Pick<InspectionRequest, 'subject' | 'kind' | 'ranker'>
  occasion: Occasion
  /** The output answers an earlier question, until the new one's comes. */
  isUpdating: boolean
  /** Shown in place of the output while there is none, or when it could not be had. */
  placeholder: ReactNode
  footer: ReactNode
}

/** Outputs under tabs: the text, and beside it the hits that it lacks, or the one that is open. */
export function OutputTabs({
  tabs,
  question,
  occasion,
  isUpdating,
  placeholder,
  footer,
}: OutputTabsProps): ReactNode {
  const { kind, ranker, subject } = question
  const [url, setUrl] = useUrlState()
  const [form, setForm] = useState<TextForm>('rendered')
  const onFocus = useFocusOnHit()
  const show = (tab: string): void => setUrl({ tab, hit: '' })
  useShortcuts(Object.fromEntries(tabs.map(({ name }, at) => [String(at + 1), () => show(name)])))

  const output = tabs.find(({ name }) => name === kind)?.output
  const hits = output ? allHits(output) : []
  const openHit = parseHitId(url.hit)
  const open = (hit: HitName): void => setUrl({ hit: hitId(hit) }, 'push')
  const hasChanges = output?.groups.some(({ searched }) => searched === 'changes') ?? false
  const isClassic = ranker === 'classic' && kind !== 'check'

  const adjustments = output?.adjustments ?? NO_ADJUSTMENTS
  function adjust(change: (latest: Adjustments) => Adjustments): void {
    // The address is ahead of what is rendered, so two quick changes both count.
    const latest = parseAdjustments(new URLSearchParams(location.search).get(kind) ?? '')
    setUrl({ [kind]: JSON.stringify(change(latest ?? adjustments)) }, 'push')
  }

  return (
    <PreviewContext value={{ hits, adjustments, openId: url.hit, open, adjust }}>
      <Tabs.Root value={kind} onValueChange={show} asChild>
        <section
          aria-label="Preview"
          onFocus={onFocus}
          className="flex min-w-0 flex-[1_0_auto] flex-col lg:min-h-96 lg:flex-1 lg:peer-has-open:min-h-[85%] lg:peer-has-open:[&>.sticky]:static"
        >
          <div className="flex shrink-0 flex-wrap items-center gap-x-2 border-b px-5">
            <Tabs.List
              aria-label="Output"
              className="-mb-px flex min-w-0 flex-1 basis-0 gap-x-3 overflow-x-auto pb-px sm:gap-x-4"
            >
              {tabs.map((tab) => (
                <Tabs.Trigger
                  key={tab.name}
                  value={tab.name}
                  className={cn(TAB, '-outline-offset-2')}
                >
                  {tab.label}{' '}
                  <span className="min-w-2 text-xs font-normal text-muted tabular-nums">
                    {tab.output?.groups.flatMap((group) => group.hits).length}
                  </span>
                </Tabs.Trigger>
              ))}
            </Tabs.List>
            <AdjustmentCount />
            <ViewMenu
              form={form}
              ranker={kind === 'check' ? null : ranker}
              onForm={setForm}
              onRanker={(chosen) => setUrl({ ranker: chosen })}
            />
          </div>

          {output && <DisplacedNotice key={`displaced:${kind}`} output={output} />}
          <Tabs.Content
            // The footer may have the kind as its key, and React loses one of two siblings that share one.
            key={`panel:${kind}`}
            value={kind}
            tabIndex={-1}
            aria-busy={isUpdating}
            className={cn(
              'flex-1 outline-none lg:min-h-0',
              output ? 'grid-cols-[3fr_2fr] grid-rows-1 lg:grid' : 'overflow-y-auto',
            )}
          >
            {!output && placeholder}
            {output && (
              <>
                <div
                  className={cn(
                    'relative min-w-0 lg:overflow-y-auto',
                    isUpdating && 'opacity-60 transition-opacity delay-200',
                    openHit && 'max-lg:hidden',
                  )}
                >
                  <OutputText output={output} form={form} />
                </div>
                {openHit ? (
                  <HitInspector
                    key={url.hit}
                    request={{ ...question, ...openHit, adjustments: output.adjustments }}
                    listed={hits.find((hit) => hitId(hit) === url.hit)}
                    occasion={occasion}
                    onClose={() => setUrl({ hit: '' }, 'push')}
                  />
                ) : (
                  <div className="relative min-w-0 space-y-3 bg-canvas/60 p-4 max-lg:border-t lg:overflow-y-auto lg:border-l">
                    <div className="-mx-2 -mt-2 mb-1 flex flex-wrap">
                      <PinAnother
                        kind={kind}
                        hasChanges={hasChanges}
                        except={'issue' in subject ? subject.issue : undefined}
                      />
                      <WhyNot kind={kind} hasChanges={hasChanges} onPick={open} />
                    </div>
                    {!isClassic && !output.isIndexing && <MeaningNotice state={output.meaning} />}
                    {output.isJudging && <JudgingNotice />}
                    <OtherHits output={output} />
                  </div>
                )}
              </>
            )}
          </Tabs.Content>
          {footer}
        </section>
      </Tabs.Root>
    </PreviewContext>
  )
}
