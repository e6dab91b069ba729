import { CircleCheck, TriangleAlert, Undo2 } from 'lucide-react'
import { useRef, type ReactNode } from 'react'
import { toast } from 'sonner'
import { revertAction } from '@/app/projects/[project]/issues/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CopyButton } from '@/components/ui/copy-button'
import { Time } from '@/components/ui/time'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import type { Preview } from '@/lib/outputs/previewing/preview-output'
import { OutputBar } from './output-bar'
import type { PreviewedIssue } from './previewed-issue'
import { destinationOf, PublishDialog } from './publish-dialog'
import { TrackerHandoff } from './tracker-handoff'

export function PublishBar({
  issue,
  preview,
  isUpdating,
  isPublishing,
  setIsPublishing,
}: {
  issue: PreviewedIssue
  preview: Preview
  /** A newer preview is on its way. */
  isUpdating: boolean
  /** Whether the dialog is open. */
  isPublishing: boolean
  setIsPublishing(isOpen: boolean): void
}): ReactNode {
  const { can } = useProject()
  const publishButton = useRef<HTMLButtonElement>(null)
  const { published, change, isIndexing } = preview
  const isReady = change !== null && !isIndexing && !isUpdating
  const { noun } = OUTPUT_NAMES[preview.kind]
  const revert = useProjectAction(revertAction, {
    onSuccess() {
      toast(`Reverted the ${noun}`)
      publishButton.current?.focus()
    },
    onError: toastError,
  })

  const revertPublished = (): void => revert.mutate({ publicationId: published!.id })
  useScreenCommands(
    can['issue.publish']
      ? [
          isReady && {
            label: `Publish the ${noun}…`,
            shortcut: 'p',
            run: () => setIsPublishing(true),
          },
          published && { label: `Revert the ${noun}`, run: revertPublished },
        ]
      : [],
  )

  function onPublished(publicationId: string | null): void {
    setIsPublishing(false)
    const message = `Published the ${noun} to ${destinationOf(issue, preview)}`
    if (publicationId) toastWithUndo(message, () => revert.mutate({ publicationId }))
    else toast(message)
  }

  return (
    <>
      <div className="flex shrink-0 flex-wrap gap-x-6 gap-y-2 border-t px-5 py-2 *:flex-auto empty:hidden">
        {published && (
          <div role="status" className="flex flex-wrap items-center gap-2">
            <p className="flex min-w-0 flex-auto gap-2">
              {published.isOutdated ? (
                <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
              ) : (
                <CircleCheck className="mt-0.5 size-4 shrink-0 text-good" />
              )}
              <span>
                Published {published.isOnlyInCairn && 'in Cairn alone, '}by {published.actorName} on{' '}
                <Time value={published.createdAt} />.{' '}
                <span className="text-muted">
                  {published.isOutdated
                    ? 'Outdated: the issue or a hit in it has changed, or been ruled out.'
                    : change && 'This preview differs from it.'}
                </span>
              </span>
            </p>
            {published.url && preview.tracker && (
              <a
                href={published.url}
                target="_blank"
                rel="noreferrer"
                className="text-accent underline underline-offset-2"
              >
                See it in {preview.tracker.label}
              </a>
            )}
          </div>
        )}
        {change?.obstacle && <Callout tone="warn">{change.obstacle.message}</Callout>}
        {published && issue.sourceFormat && !preview.tracker && (
          <TrackerHandoff command={published.command} text={published.text} />
        )}
      </div>
      <OutputBar output={preview}>
        {published?.fullReport && (
          <CopyButton name="full report" text={published.fullReport}>
            Full report
          </CopyButton>
        )}
        {can['issue.publish'] && (
          <div className="ml-auto flex gap-2">
            {published && (
              <Button isBusy={revert.isPending} onClick={revertPublished}>
                <Undo2 /> Revert
              </Button>
            )}
            <Button
              ref={publishButton}
              variant="primary"
              aria-keyshortcuts="p"
              disabled={!isReady}
              onClick={() => setIsPublishing(true)}
            >
              {change
                ? `Publish to ${destinationOf(issue, preview)}…`
                : preview.markdown
                  ? 'Up to date'
                  : 'Nothing to publish'}
            </Button>
          </div>
        )}
      </OutputBar>
      {isPublishing && (
        <PublishDialog
          issue={issue}
          preview={preview}
          onPublished={onPublished}
          onClose={() => setIsPublishing(false)}
        />
      )}
    </>
  )
}
