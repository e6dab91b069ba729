import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Checkbox } from '@/components/ui/field'
import type { Preview } from '@/lib/outputs/previewing/preview-output'

interface PublishWarningsProps {
  preview: Preview
  overwrites: boolean
  setOverwrites(overwrites: boolean): void
}

export function PublishWarnings({
  preview,
  overwrites,
  setOverwrites,
}: PublishWarningsProps): ReactNode {
  const { tracker, change } = preview
  if (change?.obstacle) return <Callout tone="bad">{change.obstacle.message}</Callout>
  if (!tracker) return null
  return (
    <>
      {tracker.isPublic ? (
        <Callout tone="warn">
          {tracker.name} is public. This will be visible to {tracker.audience}, and reverting does
          not take back what they saw.
        </Callout>
      ) : (
        <p className="text-muted">Visible to {tracker.audience}.</p>
      )}
      {change?.isOverwriting && (
        <Callout
          tone="warn"
          action={
            <Checkbox checked={overwrites} onChange={({ target }) => setOverwrites(target.checked)}>
              Replace their edit
            </Checkbox>
          }
        >
          Someone has edited Cairn’s text in {tracker.label}. The diff shows what would be
          overwritten.
        </Callout>
      )}
    </>
  )
}
