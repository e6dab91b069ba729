'use client'

import { useQueries } from '@tanstack/react-query'
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useUrlState } from '@/components/data/use-url-state'
import { useProject } from '@/components/shell/project-context'
import { useShortcuts } from '@/components/shell/use-shortcuts'
import { ErrorState } from '@/components/ui/error-state'
import { Segmented } from '@/components/ui/segmented'
import { SkeletonRows } from '@/components/ui/skeleton'
import { TAB } from '@/components/ui/tab-styles'
import { RANKERS, type Ranker } from '@/lib/ranking/hit'
import type { HitView } from '@/lib/reports/output'
import { OUTPUT_KINDS, OUTPUT_NAMES } from '@/lib/reports/output-kinds'
import type { Preview } from '@/lib/reports/preview-output'
import { HitInspector } from './hit-inspector'
import { hitId } from './hit-row'
import type { PreviewedIssue } from './previewed-issue'
import { PreviewResults } from './preview-results'
import { PublishBar } from './publish-bar'

interface PreviewPanelProps {
  issue: PreviewedIssue
  projectRanker: Ranker
}

/** What an issue will be told, before it is told. */
export function PreviewPanel({ issue, projectRanker }: PreviewPanelProps): ReactNode {
  const { key: project } = useProject()
  const [url, setUrl] = useUrlState()
  const kind = OUTPUT_KINDS.find((known) => known === url.tab) ?? 'brief'
  const ranker = RANKERS.find((known) => known === url.ranker) ?? projectRanker
  const show = (tab: string): void => setUrl({ tab, hit: '' })
  useShortcuts(Object.fromEntries(OUTPUT_KINDS.map((tab, at) => [String(at + 1), () => show(tab)])))

  // All three at once, so that each tab has its count and opens with no wait.
  const previews = useQueries({
    queries: OUTPUT_KINDS.map((tab) => ({
      ...queries.preview(project, { issue: issue.key, kind: tab, ranker }),
      refetchInterval: whileIndexing,
      // What a person is about to publish must not change behind their back.
      refetchOnWindowFocus: false,
    })),
  })
  const { data: preview, error, refetch } = previews[OUTPUT_KINDS.indexOf(kind)]!
  const openHit = preview && allHits(preview).find((hit) => hitId(hit) === url.hit)

  return (
    <Tabs.Root value={kind} onValueChange={show} asChild>
      <section
        id="preview"
        aria-label="Preview"
        className="flex min-h-0 min-w-0 flex-col border-t lg:border-t-0 lg:border-l"
      >
        <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-4 border-b px-5">
          <Tabs.List aria-label="Output" className="flex gap-5">
            {OUTPUT_KINDS.map((tab, at) => (
              <Tabs.Trigger key={tab} value={tab} className={TAB}>
                {OUTPUT_NAMES[tab].tab}{' '}
                <span className="min-w-2 text-xs font-normal text-muted tabular-nums">
                  {previews[at]?.data?.groups.flatMap(({ hits }) => hits).length}
                </span>
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <div
            className="flex items-center gap-2 py-1 text-xs text-muted"
            title="Classic is the rule of the tool that this output comes from."
          >
            Ranker
            <Segmented
              label="Ranker"
              value={ranker}
              options={{ default: 'Default', classic: 'Classic' }}
              onChange={(chosen) => setUrl({ ranker: chosen, hit: '' })}
            />
          </div>
        </div>

        <Tabs.Content
          key={`${kind} ${url.hit}`}
          value={kind}
          className="relative min-h-64 flex-1 -outline-offset-2 lg:min-h-0 lg:overflow-y-auto"
        >
          {error && <ErrorState message={error.message} onRetry={() => void refetch()} />}
          {!error && !preview && <SkeletonRows count={6} />}
          {!error &&
            preview &&
            (openHit ? (
              <HitInspector
                hit={openHit}
                preview={preview}
                onClose={() => setUrl({ hit: '' }, 'push')}
              />
            ) : (
              <PreviewResults
                preview={preview}
                onOpen={(hit) => setUrl({ hit: hitId(hit) }, 'push')}
              />
            ))}
        </Tabs.Content>
        {preview && <PublishBar key={kind} issue={issue} preview={preview} />}
      </section>
    </Tabs.Root>
  )
}

function allHits({ groups, leftOut, alreadyLinked = [] }: Preview): HitView[] {
  return [...groups.flatMap(({ hits }) => hits), ...leftOut, ...alreadyLinked]
}
