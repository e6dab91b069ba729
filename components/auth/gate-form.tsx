import type { ComponentProps, ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Form, FormError } from '@/components/ui/form'
import type { Failure } from '@/lib/core/app-error'
import { GATE_CARD } from './gate-heading'

interface GateFormProps extends Pick<ComponentProps<typeof Form>, 'onSubmit' | 'children'> {
  submitLabel: string
  state: { error: Failure | null; isPending: boolean; isSuccess: boolean }
}

/** Each of these leads to another page, so its button stays busy after a success. */
export function GateForm({ submitLabel, state, onSubmit, children }: GateFormProps): ReactNode {
  return (
    <Form className={GATE_CARD} onSubmit={onSubmit}>
      {children}
      <FormError failure={state.error} />
      <Button
        type="submit"
        variant="primary"
        size="medium"
        className="w-full"
        isBusy={state.isPending || state.isSuccess}
      >
        {submitLabel}
      </Button>
    </Form>
  )
}
