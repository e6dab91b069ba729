'use client'

import { GitCommitHorizontal } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { learnAction } from '@/app/projects/[project]/conversations/actions'
import { useProjectAction } from '@/components/data/use-action'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { useProject } from '@/components/project/project-context'
import { Button, ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import type { Learning } from '@/lib/distill/history/request-learning'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import { isUnderWay } from '@/lib/model/conversation'
import { DistillDialog } from './distill-dialog'

const LABEL = 'Learn from history'

/** It leads to Conversations, which shows the run. */
export function LearnButton({
  model,
  isRunning = false,
}: {
  model: ModelSummary | null
  isRunning?: boolean
}): ReactNode {
  const router = useRouter()
  const { paths } = useProject()
  const [isOpen, setIsOpen] = useState(false)
  const learn = useProjectAction(learnAction, {
    onSuccess() {
      setIsOpen(false)
      router.push(paths.conversations)
    },
  })
  const open = (): void => setIsOpen(true)
  useScreenCommands([!isRunning && { label: LABEL, run: open }])
  return (
    <>
      <Button isBusy={isRunning} onClick={open}>
        {!isRunning && <GitCommitHorizontal />} {LABEL}
      </Button>
      {isOpen && (
        <DistillDialog
          title={LABEL}
          description="Commit messages are read for reverts with a reason, fixes with a cause and a remedy, and faults that were fixed twice. The best go to Review, up to 20 a run."
          submitLabel="Learn"
          model={model}
          state={learn}
          onDistill={(distiller) => learn.mutate({ distiller })}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  )
}

export function LearningReport({
  learning: { status, report, finishedAt, waiting },
}: {
  learning: Learning
}): ReactNode {
  const { paths } = useProject()
  if (isUnderWay(status)) return <Callout>Learning from history. {report ?? 'Starting…'}</Callout>
  if (status === 'cancelled' || !finishedAt)
    return <Callout>Learning from history was cancelled.</Callout>
  return (
    <Callout
      tone={status === 'failed' ? 'bad' : 'neutral'}
      action={waiting && <ButtonLink href={paths.proposal(waiting)}>Review</ButtonLink>}
    >
      Learning from history {status === 'failed' ? 'failed' : 'ran'} on{' '}
      <Time value={finishedAt} withTime />. {report}
    </Callout>
  )
}
