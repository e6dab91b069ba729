'use client'

import type { ComponentProps, ReactNode } from 'react'
import { Field, Input } from './field'
import { FormDialog } from './form-dialog'

type PurgeDialogProps = Pick<
  ComponentProps<typeof FormDialog>,
  'description' | 'state' | 'onClose'
> & {
  id: string
  onPurge(): void
}

/** Purging has no undo, so it alone asks for the id to be typed. */
export function PurgeDialog({ id, description, onPurge, ...dialog }: PurgeDialogProps): ReactNode {
  return (
    <FormDialog
      {...dialog}
      title={`Purge ${id} for good`}
      description={`This cannot be undone. ${description}`}
      submitLabel="Purge"
      onSubmit={onPurge}
    >
      <Field label={`Type ${id} to confirm`}>
        <Input required pattern={id} autoComplete="off" className="w-28 font-mono" />
      </Field>
    </FormDialog>
  )
}
