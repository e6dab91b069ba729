'use client'

import { LoaderCircle } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useProject } from '@/components/shell/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Meter } from '@/components/ui/meter'
import { PageBody } from '@/components/ui/page-header'
import { Skeleton } from '@/components/ui/skeleton'
import { DropZone } from './drop-zone'
import { ImportQuestions } from './import-questions'
import { ImportReport } from './import-report'
import { DryRunVerdict, Imported } from './import-verdicts'
import { useImport } from './use-import'

interface ImporterProps {
  hasRepository: boolean
  /** Shown until something is chosen. */
  children: ReactNode
}

export function Importer({ hasRepository, children }: ImporterProps): ReactNode {
  const { can } = useProject()
  const [isForReview, setIsForReview] = useState(false)
  const { run, summary, error, isPending, progress, start, reset } = useImport()

  return (
    <PageBody className="space-y-7">
      {error && (
        <Callout tone="bad">
          {error.message}{' '}
          {!run?.isDryRun && 'Importing again is safe: it picks up where this stopped.'}
        </Callout>
      )}
      {isPending && !summary && (
        <div className="flex flex-col items-center gap-4 rounded-xl border py-20">
          <p role="status" className="flex items-center gap-2 font-medium">
            <LoaderCircle className="size-4 animate-spin text-muted" />
            {run?.isDryRun ? 'Reading the files…' : `Importing… ${Math.round(progress * 100)}%`}
          </p>
          <Meter share={progress} className="w-56" />
          <Button onClick={reset}>Cancel</Button>
        </div>
      )}
      {summary && run?.isDryRun && (
        <>
          <DryRunVerdict
            summary={summary}
            isStale={isPending}
            isForReview={isForReview}
            onImport={() => start({ ...run, isDryRun: false, isForReview })}
            onCancel={reset}
          />
          <ImportQuestions
            questions={summary.questions}
            answers={run.answers}
            onAnswer={(answers) => start({ ...run, answers })}
          />
          {can['entry.import'] &&
            summary.entries.created + summary.entries.updated > summary.proposed && (
              <label className="flex items-center gap-2">
                <input
                  type="checkbox"
                  checked={isForReview}
                  onChange={({ target }) => setIsForReview(target.checked)}
                />{' '}
                Send the entries to Review, and serve none until it is approved
              </label>
            )}
        </>
      )}
      {summary && !run?.isDryRun && (
        <Imported summary={summary} hasRepository={hasRepository} onMore={reset} />
      )}
      {summary && isPending && <Skeleton className="h-40" />}
      {summary && !isPending && (
        <ImportReport summary={summary} isDryRun={Boolean(run?.isDryRun)} />
      )}
      {!summary && !isPending && (
        <>
          <DropZone
            onPick={(files) => start({ files, isDryRun: true, isForReview: false, answers: {} })}
          />
          {children}
        </>
      )}
    </PageBody>
  )
}
