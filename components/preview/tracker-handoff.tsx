import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import type { PublicationView } from '@/lib/outputs/previewing/preview-output'

/** Publishing on an imported issue does not reach its tracker. This is how to carry it there. */
export function TrackerHandoff({
  command,
  text,
}: Pick<PublicationView, 'command' | 'text'>): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2 lg:justify-end">
      <p className="text-muted">
        Only Cairn’s copy has it.{' '}
        {command ? 'Run this to add it in Worklog.' : 'Paste it into the original.'}
      </p>
      {command ? (
        <CopyButton name="wl update command" text={command} />
      ) : (
        <CopyButton name="text to paste" text={text}>
          Text to paste
        </CopyButton>
      )}
    </div>
  )
}
