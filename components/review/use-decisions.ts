import type { UseMutationResult } from '@tanstack/react-query'
import { toast } from 'sonner'
import {
  approveAction,
  rejectAction,
  reopenAction,
  snoozeAction,
  withdrawAction,
} from '@/app/projects/[project]/review/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import type { AppError } from '@/lib/core/app-error'
import { counted } from '@/lib/core/wording'
import type { BulkOutcome } from '@/lib/review/in-bulk'

type Decision<Extra = object> = UseMutationResult<BulkOutcome, AppError, { keys: string[] } & Extra>

export interface Decisions {
  approve: Decision
  reject: Decision<{ reason: string }>
  snooze: Decision<{ days: number }>
  reopen: Decision
  withdraw: Decision
}

/** Each decision, with a toast that says what came of it and offers Undo where there is one. */
export function useDecisions(): Decisions {
  const reopen = useReopen()
  const snooze: Decisions['snooze'] = useProjectAction(snoozeAction, {
    onSuccess: (outcome, { days }) =>
      days > 0
        ? tell('Snoozed', outcome, (keys) => snooze.mutate({ keys, days: 0 }))
        : tell('Brought back', outcome),
    onError: toastError,
  })
  return {
    reopen,
    snooze,
    approve: useProjectAction(approveAction, {
      onSuccess: (outcome) =>
        tell('Approved', outcome, (keys) => reopen.mutate({ keys: keys.toReversed() })),
      onError: toastError,
    }),
    reject: useProjectAction(rejectAction, {
      onSuccess: (outcome) => tell('Rejected', outcome, (keys) => reopen.mutate({ keys })),
    }),
    withdraw: useProjectAction(withdrawAction, {
      onSuccess: (outcome) => tell('Withdrew', outcome),
      onError: toastError,
    }),
  }
}

export function useReopen(): Decision {
  return useProjectAction(reopenAction, {
    onSuccess: (outcome) => tell('Reopened', outcome),
    onError: toastError,
  })
}

/** The proposals that a decision is on its way for. A queue shows them as gone, unless it fails. */
export function leavingKeys(decisions: Decisions): string[] {
  const { approve, reject, snooze, withdraw } = decisions
  return [approve, reject, snooze, withdraw].flatMap(({ isPending, variables }) =>
    isPending ? variables.keys : [],
  )
}

export function nameProposals(keys: string[]): string {
  return keys.length === 1 ? keys[0]! : counted(keys.length, 'proposal')
}

function tell(did: string, { done, failed }: BulkOutcome, undo?: (keys: string[]) => void): void {
  if (done.length > 0)
    toast(`${did} ${nameProposals(done)}`, {
      action: undo && { label: 'Undo', onClick: () => undo(done) },
    })
  const [first, ...others] = failed
  if (!first) return
  const more =
    others.length > 0
      ? ` ${others.map(({ key }) => key).join(', ')} did not go through either.`
      : ''
  toast.error(`${first.message}${more}`, { duration: 15_000 })
}
