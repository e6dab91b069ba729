import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { worklogUpdateCommand } from '@/lib/formats/worklog/update-command'
import type { PreviewedIssue } from './previewed-issue'

interface TrackerHandoffProps {
  issue: PreviewedIssue
  /** Cairn's copy, with what was published in it. */
  description: string
  section: string
}

/** Publishing on an imported issue does not reach its tracker. This is how to carry it there. */
export function TrackerHandoff({ issue, description, section }: TrackerHandoffProps): ReactNode {
  const isWorklog = issue.sourceFormat === 'worklog'
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="flex-1 basis-56 pl-6 text-muted">
        Only Cairn’s copy has it.{' '}
        {isWorklog ? 'Run this to update Worklog.' : 'Paste it into the original.'}
      </p>
      {isWorklog ? (
        <CopyButton
          name="wl update command"
          text={worklogUpdateCommand(issue.sourceId ?? issue.key, description)}
        />
      ) : (
        <CopyButton name="text to paste" text={section}>
          Text to paste
        </CopyButton>
      )}
    </div>
  )
}
