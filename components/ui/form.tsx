'use client'

import type { ComponentProps, ReactNode } from 'react'
import type { Failure } from '@/lib/core/app-error'
import { Callout } from './callout'

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & {
  onSubmit(value: (name: string) => string, form: HTMLFormElement): void
}

/** A form that keeps what was typed when it fails, which one with an `action` would not. */
export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      // Should it be sent before its script loads, no password ends up in the address.
      method="post"
      onSubmit={(event) => {
        event.preventDefault()
        const data = new FormData(event.currentTarget)
        onSubmit((name) => String(data.get(name) ?? ''), event.currentTarget)
      }}
      {...props}
    />
  )
}

/** Shows a failure that concerns no one field. Fields show their own. */
export function FormError({ failure }: { failure: Failure | null }): ReactNode {
  return failure && !failure.fields && <Callout tone="bad">{failure.message}</Callout>
}
