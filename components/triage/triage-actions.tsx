'use client'

import { X } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { setDismissedAction } from '@/app/projects/[project]/triage/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { useQueueSteps } from '@/components/lists/use-queue-steps'
import { useProject } from '@/components/project/project-context'
import { ButtonKey } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { toastWithUndo } from '@/components/ui/undo-toast'

interface TriageActionsProps {
  issue: string
  queueKeys: string[]
}

export function TriageActions({ issue, queueKeys }: TriageActionsProps): ReactNode {
  const router = useRouter()
  const { can, paths } = useProject()
  const { mutate, isPending } = useProjectAction(setDismissedAction, {
    onSuccess(_, { issue: key, isDismissed }) {
      if (isDismissed)
        toastWithUndo(`Dismissed ${key}`, () => mutate({ issue: key, isDismissed: false }))
      else router.replace(paths.triageIssue(key))
    },
    onError: toastError,
  })
  const dismiss = (): void => mutate({ issue, isDismissed: true })
  useQueueSteps(queueKeys, issue, paths.triageIssue)
  useScreenCommands([
    can['issue.publish'] &&
      !isPending && { label: `Dismiss ${issue}`, shortcut: 'd', run: dismiss },
  ])
  return (
    <>
      <ShortcutLink href={paths.issue(issue)} shortcut="o" command={`Open ${issue}`}>
        Issue page
      </ShortcutLink>
      {can['issue.publish'] && (
        <Button aria-keyshortcuts="d" isBusy={isPending} onClick={dismiss}>
          <X /> Dismiss <ButtonKey>d</ButtonKey>
        </Button>
      )}
    </>
  )
}
