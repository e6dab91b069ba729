import { useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { publishAction } from '@/app/projects/[project]/issues/actions'
import { queries } from '@/components/data/queries'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/shell/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog'
import { LazyTextDiff } from '@/components/ui/lazy'
import { NOTES_TITLE } from '@/lib/issues/sections'
import { OUTPUT_NAMES } from '@/lib/reports/output-kinds'
import type { Preview } from '@/lib/reports/preview-output'
import type { PreviewedIssue } from './previewed-issue'

interface PublishDialogProps {
  issue: PreviewedIssue
  preview: Preview
  onPublished(publicationId: string | null): void
  onClose(): void
}

export function destinationOf(issue: PreviewedIssue): string {
  return issue.sourceFormat ? 'Cairn’s copy' : issue.key
}

/** Shows the exact change to the description, and publishes that and nothing else. */
export function PublishDialog({
  issue,
  preview,
  onPublished,
  onClose,
}: PublishDialogProps): ReactNode {
  const router = useRouter()
  const { key: project } = useProject()
  const [dropsNotes, setDropsNotes] = useState(false)
  const request = { issue: issue.key, kind: preview.kind, ranker: preview.ranker }
  const withoutNotes = useQuery({
    ...queries.preview(project, {
      ...request,
      notes: 'drop',
      adjustments: JSON.stringify(preview.adjustments),
    }),
    enabled: dropsNotes,
    refetchOnWindowFocus: false,
  })
  const publish = useProjectAction(publishAction, {
    onSuccess: onPublished,
    onError: () => router.refresh(),
  })

  const isWaiting = dropsNotes && !withoutNotes.data
  const { description, change } = (dropsNotes && withoutNotes.data) || preview
  const error = publish.error ?? withoutNotes.error
  const { noun } = OUTPUT_NAMES[preview.kind]

  return (
    <Dialog
      title={`Publish the ${noun} on ${issue.key}`}
      description={
        issue.sourceFormat
          ? 'This changes only Cairn’s copy of the description, not the original in its tracker. Afterwards you can copy it over, or revert.'
          : 'This is the whole change to the description. You can revert it afterwards.'
      }
      className="max-w-3xl"
      onClose={onClose}
    >
      <DialogBody>
        {error && (
          <Callout tone={publish.error?.code === 'conflict' ? 'warn' : 'bad'}>
            {error.message} {publish.error?.code === 'conflict' && 'This is the new preview.'}
          </Callout>
        )}
        {change?.hasProse && (
          <Callout
            action={
              <label className="flex h-7 items-center gap-2 font-medium">
                <input
                  type="checkbox"
                  checked={dropsNotes}
                  onChange={(event) => setDropsNotes(event.target.checked)}
                />
                Drop those notes
              </label>
            }
          >
            The old report holds notes that no script wrote.{' '}
            {dropsNotes ? 'They will be dropped.' : `They are kept under “${NOTES_TITLE}”.`}
          </Callout>
        )}
        {change && change.after !== description ? (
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
          disabled={!change || isWaiting}
          isBusy={publish.isPending}
          onClick={() =>
            change &&
            publish.mutate({
              ...request,
              notes: dropsNotes ? 'drop' : 'keep',
              adjustments: preview.adjustments,
              fingerprint: change.fingerprint,
            })
          }
        >
          Publish to {destinationOf(issue)}
        </Button>
      </DialogFooter>
    </Dialog>
  )
}
