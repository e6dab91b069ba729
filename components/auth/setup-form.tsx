'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { setUpAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { GATE_CARD } from './gate-heading'
import { NewPasswordField } from './new-password-field'

export function SetupForm({ needsCode }: { needsCode: boolean }): ReactNode {
  const router = useRouter()
  const { mutate, error, isPending, isSuccess } = useAction(setUpAction, {
    onSuccess: () => router.replace('/'),
  })
  return (
    <Form
      className={GATE_CARD}
      onSubmit={(value) =>
        mutate({
          name: value('name'),
          email: value('email'),
          password: value('password'),
          code: value('code'),
        })
      }
    >
      {needsCode && (
        <Field
          label="Setup code"
          hint="It is printed in the terminal where Cairn was started."
          error={error?.fields?.code}
        >
          <Input name="code" required autoComplete="one-time-code" className="font-mono" />
        </Field>
      )}
      <Field label="Name" error={error?.fields?.name}>
        <Input name="name" required autoComplete="name" />
      </Field>
      <Field label="Email" error={error?.fields?.email}>
        <Input name="email" type="email" required autoComplete="username" />
      </Field>
      <NewPasswordField label="Password" error={error?.fields?.password} />
      <FormError failure={error} />
      <Button
        type="submit"
        variant="primary"
        size="medium"
        className="w-full"
        isBusy={isPending || isSuccess}
      >
        Create admin account
      </Button>
    </Form>
  )
}
