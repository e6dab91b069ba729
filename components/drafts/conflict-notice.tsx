import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { TextDiff } from '@/components/ui/text-diff'
import { mergeValues } from './merge-values'
import type { Draft, Values } from './use-draft'

interface ConflictNoticeProps {
  draft: Draft<Values>
  who: string
  labels: Record<string, string>
}

export function ConflictNotice({ draft, who, labels }: ConflictNoticeProps): ReactNode {
  const base = draft.base.values
  const theirs = draft.saved.values
  const { merged, clashes } = mergeValues(base, draft.values, theirs)
  const changed = Object.keys(theirs).filter((field) => theirs[field] !== base[field])

  return (
    <section
      role="alert"
      ref={showAtOnce}
      className="scroll-m-8 space-y-3 rounded-lg border border-warn/25 bg-warn-soft p-4"
    >
      <div>
        <h2 className="flex items-center gap-2 font-semibold">
          <TriangleAlert className="size-4 shrink-0 text-warn" /> {who} saved a change while you
          were editing
        </h2>
        <p className="mt-1">
          Your draft is below, not yet saved.{' '}
          {changed.length > 0
            ? 'This is what they changed:'
            : 'They did not change any of this text.'}
        </p>
      </div>
      {changed.map((field) => (
        <div key={field} className="space-y-1">
          <p className="flex items-center gap-2 text-xs font-medium">
            {labels[field]}
            {clashes.includes(field) && (
              <Badge tone="bad" className="max-w-none">
                You changed this too; yours will replace theirs
              </Badge>
            )}
          </p>
          <TextDiff before={base[field] ?? ''} after={theirs[field] ?? ''} />
        </div>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={() => draft.rebase(merged)}>
          Combine with my draft
        </Button>
        <Button onClick={draft.discard}>Discard my draft</Button>
      </div>
    </section>
  )
}

function showAtOnce(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'start' })
}
