import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { publishAction } from '@/app/projects/[project]/issues/actions'
import { queries } from '@/components/data/queries'
import { useProjectAction } from '@/components/data/use-action'
import { useShortcuts } from '@/components/keyboard/use-shortcuts'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog'
import { Checkbox } from '@/components/ui/field'
import { LazyMarkdown, LazyTextDiff } from '@/components/ui/lazy'
import { Segmented } from '@/components/ui/segmented'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import { NOTES_TITLE } from '@/lib/model/sections'
import type { PreviewRequest } from '@/lib/outputs/building/report-schemas'
import type { Preview } from '@/lib/outputs/previewing/preview-output'
import type { PreviewedIssue } from './previewed-issue'
import { PublishWarnings } from './publish-warnings'

interface PublishDialogProps {
  issue: PreviewedIssue
  preview: Preview
  onPublished(publicationId: string | null): void
  onClose(): void
}

type Choices = Partial<Pick<PreviewRequest, 'notes' | 'destination'>>

export function destinationOf(issue: PreviewedIssue, { tracker }: Preview): string {
  return tracker?.label ?? (issue.sourceFormat ? 'Cairn’s copy' : issue.key)
}

/** Shows the exact change to the description or comment, and publishes that and nothing else. */
export function PublishDialog({
  issue,
  preview: given,
  onPublished,
  onClose,
}: PublishDialogProps): ReactNode {
  const { key: project } = useProject()
  const [choices, setChoices] = useState<Choices | null>(null)
  // The change that the person agreed to overwrite with. A new preview asks again.
  const [agreedTo, setAgreedTo] = useState<string>()
  const request = { issue: issue.key, kind: given.kind, ranker: given.ranker, ...choices }
  const chosen = useQuery({
    ...queries.preview(project, { ...request, adjustments: JSON.stringify(given.adjustments) }),
    enabled: choices !== null,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  })
  const publish = useProjectAction(publishAction, {
    onSuccess: onPublished,
  })

  const preview = (choices && chosen.data) || given
  const { description, change, tracker, destination, adjustments, published } = preview
  const overwrite = change?.previewHash === agreedTo
  const isWaiting = choices !== null && (!chosen.data || chosen.isPlaceholderData)
  const isHeld =
    !change || isWaiting || change.obstacle !== null || (change.isOverwriting && !overwrite)
  const error = publish.error ?? chosen.error
  const isConflict = publish.error?.code === 'conflict' || publish.error?.code === 'needs-consent'

  function confirm(): void {
    if (isHeld || publish.isPending) return
    const { previewHash } = change
    publish.mutate({
      ...request,
      adjustments,
      overwrite,
      allowPublic: tracker?.isPublic,
      previewHash,
    })
  }
  useShortcuts({ 'mod+enter': confirm })

  return (
    <Dialog
      title={`Publish the ${OUTPUT_NAMES[given.kind].noun} on issue ${issue.key}`}
      description={explanationOf(issue, preview)}
      className="max-w-3xl"
      onClose={onClose}
    >
      <DialogBody isScrollable>
        {destination !== 'copy' && tracker?.takesSections && !published && (
          <Segmented
            label="Where"
            value={choices?.destination ?? destination}
            options={{ comment: 'As a comment', description: 'In the description' }}
            onChange={(place) => setChoices({ destination: place })}
          />
        )}
        {error && (
          <Callout tone={isConflict ? 'warn' : 'bad'}>
            {error.message} {isConflict && 'This is the new preview.'}
          </Callout>
        )}
        <PublishWarnings
          preview={preview}
          overwrites={overwrite}
          setOverwrites={(isAgreed) => setAgreedTo(isAgreed ? change?.previewHash : undefined)}
        />
        {change?.hasProse && (
          <Callout
            action={
              <Checkbox
                checked={choices?.notes === 'drop'}
                onChange={({ target }) =>
                  setChoices({ ...choices, notes: target.checked ? 'drop' : 'keep' })
                }
              >
                Drop those notes
              </Checkbox>
            }
          >
            The old report holds notes that a person wrote.{' '}
            {choices?.notes === 'drop'
              ? 'They will be dropped.'
              : `They are kept under “${NOTES_TITLE}”.`}
          </Callout>
        )}
        {change && tracker && !tracker.takesSections && description === '' ? (
          // Such a tracker keeps no Markdown, and a first comment has nothing to be compared with.
          <div className="rounded-lg border p-4">
            <LazyMarkdown>{change.after}</LazyMarkdown>
          </div>
        ) : change && change.after !== description ? (
          <LazyTextDiff before={description} after={change.after} />
        ) : (
          <p className="text-muted">
            The text is the same as what is there. {change && 'Publishing marks it as up to date.'}
          </p>
        )}
      </DialogBody>
      <DialogFooter>
        <Button variant="ghost" onClick={onClose}>
          Cancel
        </Button>
        <Button
          variant="primary"
          disabled={isHeld}
          isBusy={publish.isPending}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={confirm}
        >
          Publish {tracker?.isPublic && 'publicly '}to {destinationOf(issue, preview)}
        </Button>
      </DialogFooter>
    </Dialog>
  )
}

function explanationOf(issue: PreviewedIssue, { tracker, destination }: Preview): string {
  if (destination === 'comment')
    return `Cairn keeps one comment for it in ${tracker?.name}, and updates that in place. You can revert it afterwards.`
  if (issue.sourceFormat && !tracker)
    return 'This changes only Cairn’s copy of the description, not the original in its tracker. Afterwards you can copy it over, or revert.'
  return `This is the whole change to the description${tracker ? ` in ${tracker.name}` : ''}. You can revert it afterwards.`
}
