'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { FlaskConical } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { queries, whileIndexing } from '@/components/data/queries'
import { useSettled } from '@/components/data/use-settled'
import { useUrlState } from '@/components/data/use-url-state'
import { useDraft } from '@/components/drafts/use-draft'
import { OutputBar } from '@/components/preview/output-bar'
import { OutputTabs } from '@/components/preview/output-tabs'
import { PreviewError } from '@/components/preview/preview-error'
import { useProject } from '@/components/project/project-context'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { SkeletonRows } from '@/components/ui/skeleton'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import { DRAFT_OUTPUT_KINDS, OUTPUT_NAMES, type DraftOutputKind } from '@/lib/model/output-kinds'
import { RANKERS, type Ranker } from '@/lib/model/project-settings'
import { CreateIssueButton } from './create-issue-button'

interface PlaygroundProps {
  projectRanker: Ranker
  firstTab: DraftOutputKind
  /** The name of the tracker that the project is synced with. */
  tracker?: string
}

/** Waits for the browser, where an earlier text may be stored. */
export function Playground(props: PlaygroundProps): ReactNode {
  return (
    <>
      <PageHeader title="Playground" />
      {useIsHydrated() ? <LiveOutputs {...props} /> : <SkeletonRows count={6} />}
    </>
  )
}

function LiveOutputs({ projectRanker, firstTab, tracker }: PlaygroundProps): ReactNode {
  const { key: project, can } = useProject()
  const [url] = useUrlState()
  // The tab must not switch by itself when the project gains its first entry.
  const [openedOn] = useState(firstTab)
  const tab = DRAFT_OUTPUT_KINDS.find((known) => known === url.tab) ?? openedOn
  const ranker = RANKERS.find((known) => known === url.ranker) ?? projectRanker
  const adjustments = Object.fromEntries(DRAFT_OUTPUT_KINDS.map((kind) => [kind, url[kind]]))
  const draft = useDraft('playground', { version: 0, values: { text: '' } })
  const text = useSettled(draft.values.text).trim()
  const query = useQuery({
    ...queries.draft(project, { text, ranker, adjustments }),
    enabled: text !== '',
    placeholderData: keepPreviousData,
    refetchInterval: whileIndexing,
  })
  const result = text && !query.error ? query.data : undefined

  const waiting = query.error ? (
    <PreviewError
      error={query.error}
      kinds={DRAFT_OUTPUT_KINDS}
      onRetry={() => void query.refetch()}
    />
  ) : (
    <SkeletonRows count={5} />
  )
  const invitation = (
    <EmptyState icon={FlaskConical} title="See what it would be told">
      Every output appears here as you type. Typing stores nothing and changes no counter.
    </EmptyState>
  )
  return (
    <div className="relative flex min-h-0 flex-1 scroll-pb-16 flex-col overflow-y-auto">
      <div className="shrink-0 px-5 pt-4 pb-1">
        <textarea
          autoFocus
          dir="auto"
          aria-label="A draft issue or a prompt"
          placeholder="Paste a draft issue or a prompt. Its first line counts as the title."
          className="block h-28 min-h-16 w-full rounded-lg border border-line-strong bg-raised px-3 py-2 text-base shadow-xs -outline-offset-1 placeholder:text-muted"
          {...draft.bind('text')}
        />
      </div>
      <OutputTabs
        tabs={DRAFT_OUTPUT_KINDS.map((name) => ({
          name,
          label: name === 'check' ? 'Prompt check' : OUTPUT_NAMES[name].tab,
          output: result?.outputs[name],
        }))}
        question={{ subject: { text }, kind: tab, ranker }}
        occasion={{ comparison: result?.comparisonId ?? '' }}
        isUpdating={result !== undefined && query.isPlaceholderData}
        placeholder={text ? waiting : invitation}
        footer={
          <OutputBar output={result?.outputs[tab]}>
            {can['issue.write'] && <CreateIssueButton draft={draft} tab={tab} tracker={tracker} />}
          </OutputBar>
        }
      />
    </div>
  )
}
