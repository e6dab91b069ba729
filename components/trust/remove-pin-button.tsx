'use client'

import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { removePinAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'

interface RemovePinButtonProps {
  entry: EntryTarget
  fingerprint: string
  label: string
}

export function RemovePinButton({ entry, fingerprint, label }: RemovePinButtonProps): ReactNode {
  const { can } = useProject()
  const [isAsking, setIsAsking] = useState(false)
  const close = (): void => setIsAsking(false)
  const remove = useProjectAction(removePinAction, { onSuccess: close })
  if (!can['entry.verify']) return null
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        className="-my-0.5 size-6"
        aria-label={`Remove the pin on ${label}`}
        onClick={() => setIsAsking(true)}
      >
        <X />
      </Button>
      {isAsking && (
        <FormDialog
          title="Remove this pin?"
          submitLabel="Remove"
          state={remove}
          onSubmit={() => remove.mutate({ ...entry, fingerprint })}
          onClose={close}
        >
          <p className="wrap-anywhere">
            {entry.key} will no longer be withheld for a change to{' '}
            <span className="font-mono text-xs">{label || 'the repository'}</span>.
          </p>
        </FormDialog>
      )}
    </>
  )
}
