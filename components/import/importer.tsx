'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import { LoaderCircle } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useProject } from '@/components/shell/project-context'
import { Button, ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Meter } from '@/components/ui/meter'
import { PageBody, PageHeader, SectionLabel } from '@/components/ui/page-header'
import { Properties, Property } from '@/components/ui/properties'
import { describeChanges, hasRefusals, type ImportSummary } from '@/lib/transfer/import-summary'
import { DropZone } from './drop-zone'
import { ImportReport } from './import-report'
import type { PickedFile } from './pick-files'
import { upload } from './upload'

interface Run {
  files: PickedFile[]
  isDryRun: boolean
}

export function Importer({ hasRepository }: { hasRepository: boolean }): ReactNode {
  const router = useRouter()
  const client = useQueryClient()
  const { key: project, can } = useProject()
  const [isForReview, setIsForReview] = useState(false)
  const [progress, setProgress] = useState(0)
  const {
    mutate,
    reset,
    data: summary,
    variables: run,
    error,
    isPending,
  } = useMutation({
    mutationFn({ files, isDryRun }: Run) {
      setProgress(0)
      return upload(project, files, { isDryRun, isForReview, onProgress: setProgress })
    },
    onSettled(_summary, _error, { isDryRun }) {
      if (isDryRun) return
      void client.invalidateQueries()
      router.refresh()
    },
  })

  return (
    <>
      <PageHeader title="Import" />
      <PageBody className="space-y-7">
        {error && (
          <Callout tone="bad">
            {error.message}{' '}
            {!run.isDryRun && 'Importing again is safe: it picks up where this stopped.'}
          </Callout>
        )}
        {isPending && (
          <div role="status" className="flex flex-col items-center gap-4 rounded-xl border py-20">
            <p className="flex items-center gap-2 font-medium">
              <LoaderCircle className="size-4 animate-spin text-muted" />
              {run.isDryRun ? 'Reading the files…' : `Importing… ${Math.round(progress * 100)}%`}
            </p>
            <Meter share={progress} className="w-56" />
          </div>
        )}
        {summary && (
          <>
            {run.isDryRun ? (
              <DryRunVerdict
                summary={summary}
                onImport={() => mutate({ ...run, isDryRun: false })}
                onCancel={reset}
              />
            ) : (
              <Imported
                summary={summary}
                isForReview={isForReview}
                hasRepository={hasRepository}
                onMore={reset}
              />
            )}
            {run.isDryRun &&
              can['entry.import'] &&
              summary.entries.created + summary.entries.updated > 0 && (
                <label className="flex items-center gap-2">
                  <input
                    type="checkbox"
                    checked={isForReview}
                    onChange={({ target }) => setIsForReview(target.checked)}
                  />{' '}
                  Send the entries to Review, and serve none until it is approved
                </label>
              )}
            <ImportReport summary={summary} isDryRun={run.isDryRun} />
          </>
        )}
        {!summary && !isPending && (
          <>
            <DropZone onPick={(files) => mutate({ files, isDryRun: true })} />
            <KnownFormats />
          </>
        )}
      </PageBody>
    </>
  )
}

function DryRunVerdict({
  summary,
  onImport,
  onCancel,
}: {
  summary: ImportSummary
  onImport(): void
  onCancel(): void
}): ReactNode {
  const changes = describeChanges(summary)
  const isUpToDate =
    summary.entries.unchanged + summary.issues.unchanged > 0 && !hasRefusals(summary)
  return (
    <div role="status" className="flex flex-wrap items-center gap-2">
      <div className="mr-auto">
        <h2 className="text-base font-semibold">
          {changes
            ? 'Ready to import'
            : isUpToDate
              ? 'Already up to date'
              : 'Nothing can be imported'}
        </h2>
        <p className="text-muted">This was a dry run: nothing has been stored.</p>
      </div>
      <Button size="medium" variant={changes ? 'ghost' : 'secondary'} onClick={onCancel}>
        Choose something else
      </Button>
      {changes && (
        <Button autoFocus size="medium" variant="primary" onClick={onImport}>
          Import {changes}
        </Button>
      )}
    </div>
  )
}

function Imported({
  summary,
  isForReview,
  hasRepository,
  onMore,
}: {
  summary: ImportSummary
  isForReview: boolean
  hasRepository: boolean
  onMore(): void
}): ReactNode {
  const { paths, can, isSample } = useProject()
  const has = (type: 'entries' | 'issues'): boolean =>
    summary[type].created + summary[type].updated > 0
  return (
    <div className="space-y-3">
      <Callout
        tone="good"
        action={
          <div className="flex flex-wrap gap-2">
            {has('entries') && (
              <ButtonLink href={isForReview ? paths.review : paths.library}>
                {isForReview ? 'Review them' : 'Open the library'}
              </ButtonLink>
            )}
            {has('issues') && <ButtonLink href={paths.issues}>Open the issues</ButtonLink>}
            <Button variant="ghost" onClick={onMore}>
              Import more
            </Button>
          </div>
        }
      >
        <span className="font-medium">Imported {describeChanges(summary) || 'nothing new'}.</span>
      </Callout>
      {!hasRepository && !isSample && can['repository.connect'] && (
        <p className="text-muted">
          For reports to name source files too,{' '}
          <Link
            href={`${paths.settings}#repository`}
            className="text-accent underline underline-offset-2"
          >
            connect the repository
          </Link>
          .
        </p>
      )}
    </div>
  )
}

function KnownFormats(): ReactNode {
  return (
    <section className="[&_code]:font-mono [&_code]:text-xs">
      <SectionLabel>What Cairn reads</SectionLabel>
      <Properties>
        <Property name="Tiki">
          Entries in <code>.tiki/knowledge/</code>
        </Property>
        <Property name="Conductor">
          Patterns, errors and tracks in <code>conductor/</code>
        </Property>
        <Property name="Rashomon">
          Patterns in <code>.claude/.rashomon/prompt-knowledge.yaml</code>
        </Property>
        <Property name="Worklog">
          Work items and comments in <code>.worklog/worklog-data.jsonl</code>
        </Property>
        <Property name="JSON Lines">
          <code>issues.jsonl</code> (or <code>.gz</code>) and <code>knowledge.jsonl</code>, with{' '}
          <code>{'{"id", "title", "body"}'}</code> on each line
        </Property>
      </Properties>
    </section>
  )
}
