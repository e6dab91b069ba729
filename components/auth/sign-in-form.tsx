'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { signInAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { GATE_CARD } from './gate-heading'

export function SignInForm({ destination }: { destination: string }): ReactNode {
  const router = useRouter()
  const { mutate, error, isPending, isSuccess } = useAction(signInAction, {
    onSuccess: () => router.replace(destination),
  })
  return (
    <Form
      className={GATE_CARD}
      onSubmit={(value) => mutate({ email: value('email'), password: value('password') })}
    >
      <Field label="Email" error={error?.fields?.email}>
        <Input name="email" type="email" required autoFocus autoComplete="username" />
      </Field>
      <Field label="Password" error={error?.fields?.password}>
        <Input name="password" type="password" required autoComplete="current-password" />
      </Field>
      <FormError failure={error} />
      <Button
        type="submit"
        variant="primary"
        size="medium"
        className="w-full"
        isBusy={isPending || isSuccess}
      >
        Sign in
      </Button>
    </Form>
  )
}
