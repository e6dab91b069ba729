import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactNode } from 'react'
import { useScreenCommands, type ScreenCommand } from '@/components/keyboard/screen-commands'
import { Picker } from '@/components/lists/picker'
import { QUEUE } from '@/components/lists/queue-styles'
import { useProject } from '@/components/project/project-context'
import { ButtonKey } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { withdrawUndo } from '@/components/ui/undo-toast'
import { counted } from '@/lib/core/wording'
import type { ProposalDetails } from '@/lib/knowledge/review/get-proposal'
import type { BulkOutcome } from '@/lib/knowledge/review/in-bulk'
import { nameProposals, type Decisions } from './use-decisions'

const SNOOZE_DAYS = 7

interface DecisionBarProps {
  proposal: ProposalDetails
  /** When any are selected, decisions apply to them and not to the open one. */
  selected: { key: string; hasWarnings: boolean }[]
  decisions: Decisions
  isMoving: boolean
  nextAfter(keys: string[]): () => void
}

export function DecisionBar({
  proposal,
  selected,
  decisions,
  isMoving,
  nextAfter,
}: DecisionBarProps): ReactNode {
  const router = useRouter()
  const { can, paths } = useProject()
  const { approve, reject, snooze, reopen, withdraw } = decisions
  // A dialog keeps the ids that it was opened for, however the queue shifts behind it.
  const [dialog, setDialog] = useState<{ name: 'reject' | 'merge'; keys: string[] } | null>(null)
  const close = (): void => setDialog(null)
  // Until the editor shows, what is typed for it must not be taken for decisions.
  const [isLeaving, startLeaving] = useTransition()
  const edit = (key: string, into?: string): void =>
    startLeaving(() => router.push(paths.editProposal(key, into)))

  const isBulk = selected.length > 0
  const keys = isBulk ? selected.map(({ key }) => key) : [proposal.key]
  const isDeciding = Object.values(decisions).some(
    ({ isPending }: { isPending: boolean }) => isPending,
  )
  // Nobody decides a proposal that has not shown yet, unless they selected it.
  const isBusy = (isMoving && !isBulk) || isLeaving || isDeciding
  const thenMoveOn = (decided = keys): { onSuccess(outcome: BulkOutcome): void } => {
    const moveOn = nextAfter(decided)
    return {
      onSuccess({ done }) {
        close()
        if (done.length > 0) moveOn()
      },
    }
  }

  const isWaiting = proposal.status === 'waiting'
  const mayDecide =
    can['proposal.decide'] &&
    (isBulk || (isWaiting && (!proposal.isOwn || can['proposal.decide-own'])))
  const hasConflict = proposal.targets.some(({ hasChanged }) => hasChanged)
  const isSnoozed = proposal.snoozedUntil !== null && proposal.snoozedUntil > new Date()

  const choices: ScreenCommand[] = []
  const offer = (label: string, shortcut: string, decide: () => void): number =>
    choices.push({
      label,
      shortcut,
      run() {
        withdrawUndo()
        decide()
      },
    })
  if (mayDecide) {
    offer('Reject', 'r', () => setDialog({ name: 'reject', keys }))
    offer(isSnoozed ? 'Bring back' : 'Snooze', 's', () =>
      snooze.mutate({ keys, days: isSnoozed ? 0 : SNOOZE_DAYS }, thenMoveOn()),
    )
    if (!isBulk && proposal.action === 'create')
      offer('Merge into', 'm', () => setDialog({ name: 'merge', keys }))
    if (!isBulk && proposal.content)
      offer(hasConflict ? 'Combine and approve' : 'Edit and approve', 'e', () => edit(proposal.key))
    if (isBulk || !hasConflict) offer('Approve', 'a', () => approve.mutate({ keys }, thenMoveOn()))
  } else if (isWaiting && proposal.isOwn) {
    offer('Withdraw', 'w', () => withdraw.mutate({ keys }))
  } else if (proposal.status === 'rejected' && can['proposal.decide']) {
    offer('Reopen', 'o', () => reopen.mutate({ keys }))
  } else if (proposal.isUndoable && can['proposal.decide']) {
    offer('Undo approval', 'o', () => reopen.mutate({ keys }))
  }
  useScreenCommands(isBusy ? [] : choices)
  if (choices.length === 0) return null

  const warned = selected.filter(({ hasWarnings }) => hasWarnings).length
  return (
    <div role="group" aria-label="Decision" className={`${QUEUE.bar} justify-end`}>
      <p className="mr-auto text-muted empty:hidden">
        {isBulk && (
          <span className="font-medium text-ink">
            {isDeciding ? `Deciding ${nameProposals(keys)}…` : `${selected.length} selected`}
          </span>
        )}
        {warned > 0 && (
          <span className="text-warn">, {counted(warned, 'has', 'have')} warnings</span>
        )}
        {!isBulk && isWaiting && !mayDecide && 'Someone else has to decide this.'}
      </p>
      {choices.map(({ label, shortcut, run }) => (
        <Button
          key={shortcut}
          variant={shortcut === 'a' ? 'primary' : 'secondary'}
          className="max-sm:grow"
          aria-keyshortcuts={shortcut}
          disabled={isBusy}
          onClick={run}
        >
          {label}
          <ButtonKey>{shortcut}</ButtonKey>
        </Button>
      ))}

      {dialog?.name === 'reject' && (
        <FormDialog
          title={`Reject ${nameProposals(dialog.keys)}`}
          description="The same thing will not be proposed or imported again; whoever tries sees your reason."
          submitLabel="Reject"
          state={reject}
          onSubmit={(value) =>
            reject.mutate({ keys: dialog.keys, reason: value('reason') }, thenMoveOn(dialog.keys))
          }
          onClose={close}
        >
          <Field label="Reason">
            <Input name="reason" required autoComplete="off" />
          </Field>
        </FormDialog>
      )}
      {dialog?.name === 'merge' && (
        <Picker
          title={`Merge ${dialog.keys[0]} into`}
          types={['entry']}
          suggestions={proposal.similar.map(({ key, title }) => ({ type: 'entry', key, title }))}
          onPick={({ key }) => edit(dialog.keys[0]!, key)}
          onClose={close}
        />
      )}
    </div>
  )
}
