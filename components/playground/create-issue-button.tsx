import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTransition, type ReactNode } from 'react'
import { toast } from 'sonner'
import { createFromDraftAction } from '@/app/projects/[project]/issues/actions'
import { queryString } from '@/components/data/request'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useUrlState } from '@/components/data/use-url-state'
import type { Draft } from '@/components/drafts/use-draft'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import type { DraftOutputKind } from '@/lib/model/output-kinds'

interface CreateIssueButtonProps {
  draft: Draft<{ text: string }>
  tab: DraftOutputKind
  /** The name of the tracker that the project is synced with. */
  tracker?: string
}

/** Makes an issue of the draft, and goes on to the same preview of that. */
export function CreateIssueButton({ draft, tab, tracker }: CreateIssueButtonProps): ReactNode {
  const router = useRouter()
  const { paths } = useProject()
  const [{ check, ...view }] = useUrlState()
  const [isLeaving, startLeaving] = useTransition()
  const create = useProjectAction(createFromDraftAction, {
    draft,
    onSuccess(key) {
      toast(`Created ${key}`)
      // An issue has no prompt check. Its brief is the nearest thing.
      const next = { ...view, brief: view.brief ?? check, tab: tab === 'check' ? 'brief' : tab }
      startLeaving(() => {
        draft.discard()
        router.push(`${paths.issue(key)}?${queryString(next)}`)
      })
    },
    onError: toastError,
  })

  const { text } = draft.values
  const isEmpty = text.trim() === ''
  const isBusy = create.isPending || isLeaving
  const run = (): void => create.mutate({ text })
  useScreenCommands([
    !isEmpty && !isBusy && { label: 'Create an issue from this draft', shortcut: 'mod+enter', run },
  ])

  return (
    <div className="ml-auto flex items-center gap-3">
      {tracker && (
        <p className="text-xs text-muted">It is kept in Cairn, not filed in {tracker}.</p>
      )}
      <Button variant="primary" disabled={isEmpty} isBusy={isBusy} onClick={run}>
        {!isBusy && <Plus />} Create issue
      </Button>
    </div>
  )
}
