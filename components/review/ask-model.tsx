'use client'

import { Sparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { requestUpdateAction } from '@/app/projects/[project]/review/actions'
import { KeepFresh } from '@/components/data/keep-fresh'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { VerifyCase } from '@/lib/knowledge/drift/verify-case'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'
import { isUnderWay } from '@/lib/model/conversation'

interface AskModelProps {
  entry: EntryTarget
  model: NonNullable<VerifyCase['model']>
}

export function AskModel({ entry, model: { name, host, run } }: AskModelProps): ReactNode {
  const mayAsk = useProject().can['entry.verify']
  const request = useProjectAction(requestUpdateAction, { onError: toastError })
  const isReading = run !== null && isUnderWay(run.status)
  const isBusy = isReading || request.isPending
  const ask = (): void => request.mutate(entry)
  useScreenCommands([
    mayAsk && !isBusy && { label: `Ask ${name} to update ${entry.key}`, run: ask },
  ])
  if (!mayAsk) return null
  return (
    <Callout
      tone={run?.status === 'failed' ? 'bad' : 'neutral'}
      action={
        <Button isBusy={isBusy} onClick={ask}>
          {!isBusy && <Sparkles />} Ask for an update
        </Button>
      }
    >
      {isReading ? (
        <p>
          {name} is reading the diff. You can go on to the next entry. <KeepFresh />
        </p>
      ) : (
        <>
          {run?.report && <p className="font-medium">{run.report}</p>}
          <p>
            {name} can read the diff and propose an update. The entry and the diff are sent to{' '}
            {host}.
          </p>
        </>
      )}
    </Callout>
  )
}
