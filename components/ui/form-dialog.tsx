'use client'

import type { ReactNode } from 'react'
import type { Failure } from '@/lib/core/app-error'
import { Button } from './button'
import { Callout } from './callout'
import { Dialog, DialogBody, DialogFooter } from './dialog'
import { Form } from './form'

interface FormDialogProps {
  title: string
  description?: string
  submitLabel: string
  state: { isPending: boolean; error: Failure | null }
  className?: string
  /** For one with nothing to fill in, so that Enter submits it. */
  isSubmitFocused?: boolean
  onSubmit(value: (name: string) => string): void
  onClose(): void
  children: ReactNode
}

export function FormDialog({
  submitLabel,
  state,
  isSubmitFocused,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form
        className="flex min-h-0 flex-col"
        onSubmit={(value) => !state.isPending && onSubmit(value)}
      >
        <DialogBody>
          {children}
          {state.error && <Callout tone="bad">{state.error.message}</Callout>}
        </DialogBody>
        <DialogFooter>
          <Button variant="ghost" onClick={dialog.onClose}>
            Cancel
          </Button>
          <Button
            type="submit"
            variant="primary"
            autoFocus={isSubmitFocused}
            isBusy={state.isPending}
          >
            {submitLabel}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  )
}
