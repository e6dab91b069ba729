'use client'

import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useUrlState } from '@/components/data/use-url-state'
import { useProject } from '@/components/project/project-context'
import { SkeletonRows } from '@/components/ui/skeleton'
import { OUTPUT_KINDS, OUTPUT_NAMES, type OutputKind } from '@/lib/model/output-kinds'
import { RANKERS, type Ranker } from '@/lib/model/project-settings'
import type { Preview } from '@/lib/outputs/previewing/preview-output'
import { OutputTabs } from './output-tabs'
import { PreviewError } from './preview-error'
import type { PreviewedIssue } from './previewed-issue'
import { PublishBar } from './publish-bar'

interface PreviewPanelProps {
  issue: PreviewedIssue
  projectRanker: Ranker
  firstTab: OutputKind
}

/** What an issue will be told, before it is told. */
export function PreviewPanel({ issue, projectRanker, firstTab }: PreviewPanelProps): ReactNode {
  const [url] = useUrlState()
  const [isPublishing, setIsPublishing] = useState(false)
  // The tab must not switch by itself when the project gains or loses its only entry.
  const [openedOn] = useState(firstTab)
  const kind = OUTPUT_KINDS.find((known) => known === url.tab) ?? openedOn
  const ranker = RANKERS.find((known) => known === url.ranker) ?? projectRanker

  // All three at once, so that each tab has its count and opens with no wait.
  const asked = { issue: issue.key, ranker, isPublishing }
  const previews = {
    brief: usePreview('brief', asked),
    related: usePreview('related', asked),
    'prior-art': usePreview('prior-art', asked),
  }
  const { data: preview, error, refetch, isPlaceholderData } = previews[kind]

  return (
    <OutputTabs
      tabs={OUTPUT_KINDS.map((name) => ({
        name,
        label: OUTPUT_NAMES[name].tab,
        output: previews[name].error ? undefined : previews[name].data,
      }))}
      question={{ subject: { issue: issue.key }, kind, ranker }}
      occasion={{ issue: issue.key }}
      isUpdating={isPlaceholderData}
      placeholder={
        error ? (
          <PreviewError error={error} kinds={[kind]} onRetry={() => void refetch()} />
        ) : (
          <SkeletonRows count={6} />
        )
      }
      footer={
        preview && (
          <PublishBar
            key={kind}
            issue={issue}
            preview={preview}
            isUpdating={isPlaceholderData}
            isPublishing={isPublishing}
            setIsPublishing={setIsPublishing}
          />
        )
      }
    />
  )
}

/** Not `useQueries`, which cannot keep the last text on screen while an adjusted one is fetched. */
function usePreview(
  kind: OutputKind,
  { issue, ranker, isPublishing }: { issue: string; ranker: Ranker; isPublishing: boolean },
): UseQueryResult<Preview> {
  const { key: project } = useProject()
  const [url] = useUrlState()
  return useQuery({
    ...queries.preview(project, { issue, kind, ranker, adjustments: url[kind] }),
    placeholderData: keepPreviousData,
    // What a person is about to publish must not change behind their back.
    refetchInterval: isPublishing ? false : whileIndexing,
    refetchOnWindowFocus: false,
  })
}
