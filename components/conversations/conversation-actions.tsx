'use client'

import { RotateCw, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import {
  cancelDistillingAction,
  purgeConversationAction,
  retryDistillingAction,
} from '@/app/projects/[project]/conversations/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { PurgeDialog } from '@/components/ui/purge-dialog'
import type { ConversationSummary } from '@/lib/distill/read-conversations'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import { isUnderWay } from '@/lib/model/conversation'
import { DistillDialog } from './distill-dialog'

interface ConversationActionsProps {
  conversation: Pick<ConversationSummary, 'key' | 'state' | 'distiller'>
  model: ModelSummary | null
}

export function ConversationActions({ conversation, model }: ConversationActionsProps): ReactNode {
  const router = useRouter()
  const { can, paths } = useProject()
  const { key, state } = conversation
  const [dialog, setDialog] = useState<'distill' | 'purge' | null>(null)
  const close = (): void => setDialog(null)
  const cancel = useProjectAction(cancelDistillingAction, { onError: toastError })
  const retry = useProjectAction(retryDistillingAction, { onSuccess: close })
  const purge = useProjectAction(purgeConversationAction, {
    onSuccess() {
      toast(`Purged ${key}`)
      router.replace(paths.conversations)
    },
  })
  if (!can['conversation.distill']) return null
  const isUnfinished = state === 'failed' || state === 'cancelled'

  return (
    <>
      {can['entry.purge'] && (
        <Button
          variant="ghost"
          size="icon"
          aria-label="Purge"
          title="Purge"
          onClick={() => setDialog('purge')}
        >
          <Trash2 />
        </Button>
      )}
      {isUnderWay(state) ? (
        <Button isBusy={cancel.isPending} onClick={() => cancel.mutate({ key })}>
          Cancel
        </Button>
      ) : (
        <Button
          variant={isUnfinished ? 'primary' : 'secondary'}
          onClick={() => setDialog('distill')}
        >
          <RotateCw /> {isUnfinished ? 'Retry' : 'Distil again'}
        </Button>
      )}

      {dialog === 'distill' && (
        <DistillDialog
          title={isUnfinished ? `Retry ${key}` : `Distil ${key} again`}
          description={
            isUnfinished
              ? 'If you keep the distiller, it continues where it stopped. Another one starts from the beginning.'
              : 'It is read from its start. Nothing that was proposed before is proposed again.'
          }
          model={model}
          initial={conversation.distiller}
          state={retry}
          onDistill={(distiller) => retry.mutate({ key, distiller })}
          onClose={close}
        />
      )}
      {dialog === 'purge' && (
        <PurgeDialog
          id={key}
          description="Its transcript and its undecided proposals are deleted. Entries that came from it stay, without their quotes."
          state={purge}
          onPurge={() => purge.mutate({ key })}
          onClose={close}
        />
      )}
    </>
  )
}
