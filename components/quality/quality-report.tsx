'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useUrlState } from '@/components/data/use-url-state'
import { MeaningNotice } from '@/components/preview/meaning-notice'
import { useProject } from '@/components/project/project-context'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { ErrorState } from '@/components/ui/error-state'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { Segmented } from '@/components/ui/segmented'
import { SkeletonRows } from '@/components/ui/skeleton'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import { OUTPUTS_OF, qualityViewOf } from '@/lib/outputs/quality/quality-view'
import { ThresholdExplorer } from './threshold-explorer'

export function QualityReport({ isClassic }: { isClassic: boolean }): ReactNode {
  const { key: project } = useProject()
  const [url, setUrl] = useUrlState()
  const { list, kind } = qualityViewOf(url)
  const {
    data: quality,
    error,
    isPlaceholderData,
    refetch,
  } = useQuery({
    ...queries.quality(project, { of: list, in: kind }),
    // So that a threshold being tried stays while another output is measured.
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
    refetchOnWindowFocus: false,
  })

  const isReady = quality?.list === list && !quality.isIndexing

  return (
    <>
      <PageHeader title="Quality">
        <Segmented
          label="Hits"
          value={list}
          options={{ issues: 'Issues', entries: 'Entries' }}
          onChange={(of) => setUrl({ of })}
        />
        <Segmented<string>
          label="Output"
          value={kind}
          options={Object.fromEntries(OUTPUTS_OF[list].map((one) => [one, OUTPUT_NAMES[one].tab]))}
          onChange={(output) => setUrl({ in: output })}
        />
      </PageHeader>
      <PageBody className="space-y-8">
        <div className="space-y-1">
          <p>
            How often an issue’s {OUTPUT_NAMES[kind].noun} shows the {list} that your team knows to
            be relevant, and what another strictness would change.
          </p>
          <p className="text-muted">
            Each issue is measured without its own answers, to see what Cairn finds unaided. So a
            hit that you took out with “Not relevant” can count as shown here.
          </p>
          {quality && <MeaningNotice state={quality.meaning} />}
        </div>
        {isClassic && (
          <Callout>
            This measures the default ranker. The project is set to the classic one, which has no
            strictness.
          </Callout>
        )}
        {error && <ErrorState message={error.message} onRetry={() => void refetch()} />}
        {!error && !isReady && <SkeletonRows count={8} />}
        {isReady && (
          <div
            aria-busy={isPlaceholderData}
            className={cn('space-y-8', isPlaceholderData && 'opacity-50')}
          >
            <ThresholdExplorer key={list} quality={quality} />
          </div>
        )}
      </PageBody>
    </>
  )
}
