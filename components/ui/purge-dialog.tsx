'use client'

import type { ComponentProps, ReactNode } from 'react'
import { Field, Input } from './field'
import { FormDialog } from './form-dialog'

type PurgeDialogProps = Pick<
  ComponentProps<typeof FormDialog>,
  'description' | 'state' | 'onClose'
> & {
  id: string
  verb?: string
  onPurge(): void
}

/** For what has no undo. It alone asks for the id to be typed. */
export function PurgeDialog({
  id,
  verb = 'Purge',
  description,
  onPurge,
  ...dialog
}: PurgeDialogProps): ReactNode {
  return (
    <FormDialog
      {...dialog}
      title={`${verb} ${id} for good`}
      description={`This cannot be undone. ${description}`}
      submitLabel={verb}
      onSubmit={onPurge}
    >
      <Field label={`Type ${id} to confirm`}>
        <Input required pattern={id} autoComplete="off" className="w-28 font-mono" />
      </Field>
    </FormDialog>
  )
}
