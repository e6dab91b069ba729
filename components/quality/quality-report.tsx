'use client'

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useUrlState } from '@/components/data/use-url-state'
import { MeaningNotice } from '@/components/preview/meaning-notice'
import { useProject } from '@/components/shell/project-context'
import { Callout } from '@/components/ui/callout'
import { ErrorState } from '@/components/ui/error-state'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { Segmented } from '@/components/ui/segmented'
import { SkeletonRows } from '@/components/ui/skeleton'
import { ThresholdExplorer } from './threshold-explorer'

export function QualityReport({ isClassic }: { isClassic: boolean }): ReactNode {
  const { key: project } = useProject()
  const [url, setUrl] = useUrlState()
  const list = url.of === 'entries' ? 'entries' : 'issues'
  const {
    data: quality,
    error,
    refetch,
  } = useQuery({
    ...queries.quality(project, {}),
    refetchInterval: whileIndexing,
    refetchOnWindowFocus: false,
  })

  return (
    <>
      <PageHeader title="Quality">
        <Segmented
          label="Hits"
          value={list}
          options={{ issues: 'Issues', entries: 'Entries' }}
          onChange={(of) => setUrl({ of })}
        />
      </PageHeader>
      <PageBody className="space-y-8">
        <div className="space-y-1">
          <p>
            How often Cairn finds the {list} that your team knows to be relevant, and what another
            threshold would change.
          </p>
          {quality && <MeaningNotice state={quality.meaning} />}
        </div>
        {isClassic && (
          <Callout>
            This measures the default ranker. The project is set to the classic one, which has no
            threshold.
          </Callout>
        )}
        {error && <ErrorState message={error.message} onRetry={() => void refetch()} />}
        {!error && (!quality || quality.isIndexing) && <SkeletonRows count={8} />}
        {quality && !quality.isIndexing && (
          <ThresholdExplorer key={list} list={list} quality={quality[list]} />
        )}
      </PageBody>
    </>
  )
}
