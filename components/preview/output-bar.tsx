import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Meter } from '@/components/ui/meter'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'

/** Stays in view under a preview: ways to take the text along, and the screen's main button. */
export function OutputBar({
  output,
  children,
}: {
  output?: OutputView
  children: ReactNode
}): ReactNode {
  const tokens = output?.tokens
  return (
    <div className="sticky bottom-0 flex shrink-0 flex-wrap items-center gap-2 border-t bg-surface px-5 py-2.5 max-sm:[&>button>svg]:hidden">
      <CopyButton name="Markdown" text={output?.markdown ?? ''} />
      <CopyButton name="JSON" text={output ? JSON.stringify(output.json, null, 2) : ''} />
      {tokens && (
        <span className="ml-2 flex items-center gap-2 text-xs text-muted tabular-nums max-sm:hidden">
          <Meter share={tokens.used / tokens.budget} className="w-14" />
          {tokens.used} of {tokens.budget} tokens
        </span>
      )}
      {children}
    </div>
  )
}
